import { expect, test } from "./support/fixtures.js";
import { button, ledgerRows, lessonData, open, openEverything, openPiece, piece, press } from "./support/lesson.js";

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

test("the picture draws the rows that its size shows, and no others", async ({ page }) => {
  const lab = await openPiece(page, "lab");
  await press(lab, "Read", ...Array(10).fill("Write"));
  for (const [width, height, rows] of [
    [1280, 720, 10],
    [390, 844, 5],
    [760, 450, 7],
    [1280, 720, 10],
  ]) {
    await page.setViewportSize({ width, height });
    await expect(lab.locator(".beat")).toHaveCount(rows);
    const [lanes, first] = await Promise.all(
      [".lanes", ".beat"].map((part) => lab.locator(part).first().boundingBox()),
    );
    expect(first.y, `the first row at ${width} px`).toBeCloseTo(lanes.y, 0);
  }
});

for (const [where, height, rowsAtOnce] of [
  ["on screen changes with the picture", 1400, 4],
  ["off screen follows the picture", 500, 0],
]) {
  test(`a ledger that is ${where}`, async ({ page }) => {
    await page.setViewportSize({ width: 390, height });
    const lab = await openPiece(page, "lab");
    const drawn = await button(lab, "Read").evaluate(async (read) => {
      const nextFrame = () => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
      // The page learns what is on screen after a frame.
      await nextFrame().then(nextFrame);
      const soon = new Promise((resume) => setTimeout(resume));
      read.click();
      await soon;
      return [".beat", ".ledger tbody tr"].map((part) => read.closest(".stage").querySelectorAll(part).length);
    });
    expect(drawn[0]).toBeGreaterThan(0);
    expect(drawn[1]).toBe(rowsAtOnce);
    await expect(ledgerRows(lab)).toHaveCount(4);
  });
}

/** Runs in the page. Makes random moves, and lists those after which the keyboard had lost its place. */
async function movesThatLoseFocus(challenge, seed) {
  const [lost, settled] = [[], () => new Promise((resume) => setTimeout(resume))];
  let kept = 0;
  for (let turn = 0; turn < 40; turn += 1) {
    const moves = challenge.querySelectorAll(".moves button");
    seed = (seed * 48271) % 2147483647;
    // When the game has ended, Undo takes a move back.
    const control = moves[seed % moves.length] ?? challenge.querySelector(".game .quiet button");
    const label = control.ariaLabel;
    control.focus();
    control.click();
    await settled();
    kept += Number(control.isConnected);
    if (control.isConnected ? document.activeElement !== control : !challenge.contains(document.activeElement))
      lost.push(label);
  }
  return { lost, kept };
}

test("in every challenge, a button that stays keeps the focus, and one that goes hands it on", async ({ page }) => {
  test.slow();
  await open(page);
  for (const [index, { id }] of (await lessonData(page)).ofKind("challenge").entries()) {
    const { lost, kept } = await (await openPiece(page, id)).evaluate(movesThatLoseFocus, 7919 * (index + 1));
    expect.soft(lost, id).toEqual([]);
    expect.soft(kept, id).toBeGreaterThan(0);
  }
});

test("the browser can free the elements of a chapter that the reader has left", async ({ page }) => {
  const devtools = await page.context().newCDPSession(page);
  const nodesInMemory = async () => {
    await devtools.send("HeapProfiler.collectGarbage");
    return (await devtools.send("Memory.getDOMCounters")).nodes;
  };
  // A locator would keep the elements that it finds.
  const thereAndBack = async () => {
    for (const id of ["lab", "late-fill"]) {
      await page.evaluate((id) => (location.hash = id), id);
      await page.waitForFunction((id) => Boolean(document.querySelector(`#${id} [data-live] .picture`)), id);
    }
  };
  await open(page, "#late-fill");
  await thereAndBack();
  const afterOneVisit = await nodesInMemory();
  for (let visit = 0; visit < 5; visit += 1) await thereAndBack();
  await expect.poll(nodesInMemory).toBeLessThan(afterOneVisit * 1.1);
});
