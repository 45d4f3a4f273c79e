import { expect, test } from "./support/fixtures.js";
import { open, openEverything, piece, press } from "./support/lesson.js";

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
  await open(page);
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
