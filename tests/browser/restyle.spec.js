import { expect, test } from "./support/fixtures.js";
import { ledgerRows, open, openEverything, openPiece, piece, press } from "./support/lesson.js";

/** How many elements are built, and the most whose style Chromium computes in one pass, from `act` to the frame after it. */
async function workOf(page, act) {
  const browser = page.context().browser();
  const drawn = () => page.evaluate(() => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume))));
  await drawn();
  await page.evaluate(() => {
    window.built = 0;
    window.watcher?.disconnect();
    window.watcher = new MutationObserver((changes) => {
      const added = changes.flatMap((change) => [...change.addedNodes]).filter((node) => node instanceof Element);
      for (const element of added) window.built += 1 + element.querySelectorAll("*").length;
    });
    window.watcher.observe(document.body, { childList: true, subtree: true });
  });
  await browser.startTracing(page, { categories: ["devtools.timeline"] });
  await act();
  await drawn();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const passes = traceEvents
    .filter(({ name }) => name === "UpdateLayoutTree")
    .map(({ args }) => args.elementCount ?? 0);
  return { restyled: Math.max(0, ...passes), built: await page.evaluate(() => window.built) };
}

// One careless :has() rule can make every change restyle the whole lesson.
test("an action builds and restyles no more elements than its own piece has", async ({ page }) => {
  await open(page, "?list=read-all");
  await openEverything(page);
  for (const [id, label] of [
    ["lab", "Read"],
    ["late-fill", "Next"],
    ["challenge-late-fill", "Begin a read"],
  ]) {
    const scope = piece(page, id);
    await scope.scrollIntoViewIfNeeded();
    const { restyled, built } = await workOf(page, () => press(scope, label));
    expect.soft(built, id).toBeGreaterThan(0);
    expect.soft(Math.max(restyled, built), id).toBeLessThanOrEqual(await scope.locator("*").count());
  }
});

for (const [id, before, action] of [
  ["lab", ["Read", "Write"], "Read"],
  ["miss-then-hit", ["Ledger"], "Next"],
]) {
  test(`an action in ${id} adds to the picture and the ledger, and keeps their earlier elements`, async ({ page }) => {
    const scope = await openPiece(page, id);
    await press(scope, ...before);
    await expect(ledgerRows(scope).first()).toBeVisible();
    const parts = [".picture", ".head", ".beat", ".beat span", ".ledger tbody tr", ".ledger tbody td"];
    const earlier = await scope.evaluateHandle(
      (piece, parts) => parts.map((part) => [...piece.querySelectorAll(part)]),
      parts,
    );
    const [beats, lines] = [await scope.locator(".beat").count(), await ledgerRows(scope).count()];

    await press(scope, action);
    await expect(scope.locator(".beat").nth(beats)).toBeAttached();
    await expect(ledgerRows(scope).nth(lines)).toBeAttached();
    const found = await earlier.evaluate((all) =>
      all.map((elements) => [elements.length, elements.filter((each) => !each.isConnected).length]),
    );
    for (const [index, [count, removed]] of found.entries()) {
      expect.soft(count, parts[index]).toBeGreaterThan(0);
      expect.soft(removed, `${parts[index]} removed`).toBe(0);
    }
  });
}
