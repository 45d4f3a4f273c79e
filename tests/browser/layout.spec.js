// No text of any scenario, at any step, is too small, cut or covered.
import { expect, test } from "./support/fixtures.js";
import { lessonData, open, openPiece } from "./support/lesson.js";

/** Runs in the page. Defines `faultsIn(stage)`, which says what is wrong with the text on show. */
function installMeasure() {
  const SMALLEST = 12;
  /** Pixels that rounding may take. */
  const SLACK = 1;
  const range = document.createRange();
  // The option for no motion would show each scenario as a list of stills.
  document.head.insertAdjacentHTML("beforeend", "<style>* { animation: none !important }</style>");

  const linesOf = (node, start = 0, end = node.length) => {
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter(({ width }) => width > SLACK);
  };

  /** A line's box includes the font's leading, where nothing is drawn. */
  const inked = ({ left, right, top, bottom }, size) => {
    const leading = Math.max(0, bottom - top - size) / 2;
    return { left, right, top: top + leading, bottom: bottom - leading };
  };

  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;

  const leaves = (line, box) =>
    Math.max(box.left - line.left, line.right - box.right, box.top - line.top, line.bottom - box.bottom) > SLACK;

  const hasScrolledOut = (element) =>
    element.closest(".beat")?.getBoundingClientRect().bottom <=
    element.closest(".lanes")?.getBoundingClientRect().top + SLACK;

  /** Text must stay inside what clips it, and inside the shape that it is written on. */
  const confines = (element) => {
    if (element.matches(".stage, .picture, .chip, .tag, button")) return true;
    const { overflowX, overflowY, contain } = getComputedStyle(element);
    return /hidden|clip|paint|content|strict/.test(overflowX + overflowY + contain);
  };

  function* textsIn(stage) {
    const walker = document.createTreeWalker(stage, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const [node, parent] = [walker.currentNode, walker.currentNode.parentElement];
      if (!node.data.trim() || parent.closest(".ghost, .unseen")) continue;
      if (!parent.checkVisibility({ visibilityProperty: true }) || hasScrolledOut(parent)) continue;
      const size = parseFloat(getComputedStyle(parent).fontSize);
      yield {
        node,
        parent,
        size,
        name: `“${node.data.trim()}”`,
        lines: linesOf(node).map((line) => inked(line, size)),
      };
    }
  }

  window.faultsIn = (stage) => {
    const [texts, faults] = [[...textsIn(stage)], []];
    for (const [index, { node, parent, size, name, lines }] of texts.entries()) {
      if (size < SMALLEST) faults.push(`${name} is ${size} px`);
      for (let box = parent; stage.contains(box); box = box.parentElement)
        if (confines(box) && lines.some((line) => leaves(line, box.getBoundingClientRect())))
          faults.push(`${name} is cut by .${box.classList[0] ?? box.localName}`);
      if (lines.length > 1 && parent.closest(".picture, th"))
        for (const { 0: word, index: start } of node.data.matchAll(/[\p{L}\d]+/gu))
          if (linesOf(node, start, start + word.length).length > 1) faults.push(`“${word}” is broken in two`);
      for (const other of texts.slice(index + 1))
        if (lines.some((line) => other.lines.some((each) => overlap(line, each))))
          faults.push(`${name} overlaps ${other.name}`);
    }
    return faults;
  };
}

/** Runs in the page. Plays a scenario to its end, and measures each step, each question and its first answer. */
async function playAndMeasure(id) {
  const piece = document.getElementById(id);
  // With one piece on show, the page is laid out and drawn much faster.
  for (const each of document.querySelectorAll(".piece")) each.hidden = each !== piece;
  piece.open = true;
  piece.scrollIntoView();
  while (!piece.querySelector("[data-live] .stage")) await new Promise((resume) => setTimeout(resume));
  const stage = piece.querySelector("[data-live] .stage");
  const slider = stage.querySelector(".scrub input");
  const [faults, steps] = [new Set(), new Set()];
  for (let turn = 0; turn <= 3 * slider.max; turn += 1) {
    // Laying new text out is what asks for a part of the font.
    stage.getBoundingClientRect();
    await document.fonts.ready;
    steps.add(slider.value);
    for (const fault of window.faultsIn(stage)) faults.add(`${id}: ${fault}`);
    const option = stage.querySelector(".narration .options button:not([aria-disabled])");
    const isAsking = option && !stage.querySelector(".narration .verdict");
    if (!isAsking && slider.value === slider.max) break;
    (isAsking ? option : stage.querySelector(".transport .primary")).click();
    await window.scheduler.yield();
  }
  return { faults: [...faults], steps: steps.size };
}

for (const [file, width] of [
  ["index.html", 360],
  ["index.ru.html", 360],
  ["index.tr.html", 360],
  ["index.html", 1280],
]) {
  test(`at ${width} px, all text of every step in ${file} can be read`, async ({ page }) => {
    test.slow();
    await page.setViewportSize({ width, height: 844 });
    await open(page, `${file}?list=read-all`);
    await page.evaluate(installMeasure);
    const faults = [];
    for (const { id, steps } of (await lessonData(page)).ofKind("scenario")) {
      const played = await page.evaluate(playAndMeasure, id);
      expect.soft(played.steps, `steps of ${id}`).toBe(steps.length);
      faults.push(...played.faults);
    }
    expect(faults).toEqual([]);
  });
}

test("at 1280 px, the ledger's headings are whole", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 844 });
  const scenario = await openPiece(page, "late-fill");
  await scenario.getByRole("button", { name: "Ledger" }).click();
  await expect(scenario.getByRole("columnheader", { name: "Who" })).toBeVisible();
  await page.evaluate(installMeasure);
  expect((await page.evaluate(playAndMeasure, "late-fill")).faults).toEqual([]);
});

test("the measure reports text that is small, cut, broken or covered", async ({ page }) => {
  const stage = (await openPiece(page, "first-bug")).locator("[data-live] .stage");
  await page.evaluate(installMeasure);
  const faults = () => stage.evaluate((element) => window.faultsIn(element));
  expect(await faults()).toEqual([]);
  for (const [rule, fault] of [
    [".chip { height: 8px; min-height: 0 !important }", "“Tea note” is cut by .chip"],
    [".chip b { font-size: 11px !important }", "“Tea note” is 11 px"],
    [".party { width: 2em; overflow-wrap: anywhere }", "“Database” is broken in two"],
    [".chip > * { grid-area: 1 / 1 }", "“Tea note” overlaps “v1”"],
    [".legend { translate: 100% !important }", "is cut by .lanes"],
  ]) {
    const style = await page.addStyleTag({ content: rule });
    expect((await faults()).join("\n"), rule).toContain(fault);
    await style.evaluate((element) => element.remove());
  }
});
