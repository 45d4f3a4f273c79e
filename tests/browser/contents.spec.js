import { expect, test } from "./support/fixtures.js";
import { answer, button, contentsLink, doneMarks, lessonData, open, piece, press } from "./support/lesson.js";

const current = (page) => page.locator("#contents a[aria-current=location]");
const opener = (page) => page.locator(".contents summary");
const title = (page, id) => piece(page, id).getByRole("heading").first();

async function expectAt(page, id) {
  await expect(title(page, id)).toBeInViewport();
  await expect(current(page)).toHaveAttribute("href", `#${id}`);
}

test("the contents list every part and piece in order, and each link has one target", async ({ page }) => {
  await open(page);
  const { pieces } = await lessonData(page);
  const ids = [...new Set(pieces.flatMap(({ part, id }) => [`part-${part}`, id]))];
  const links = await page.locator("#contents a[href^='#']").evaluateAll((all) => all.map((link) => link.hash.slice(1)));
  expect(links).toEqual(ids);
  const targets = await page.locator("[id]").evaluateAll((all) => all.map((element) => element.id));
  expect(targets.filter((id) => ids.includes(id))).toEqual(ids);
});

test("the main path is open and the rest is folded", async ({ page }) => {
  await open(page);
  const { pieces } = await lessonData(page);
  const folded = await page.locator("details.piece:not([open])").evaluateAll((all) => all.map(({ id }) => id));
  expect(folded).toEqual(pieces.filter(({ main }) => !main).map(({ id }) => id));
});

test("before the reader has a place, the contents show the first part's pieces", async ({ page }) => {
  await open(page);
  await expect(current(page)).toHaveCount(0);
  await expect(contentsLink(page, "first-bug")).toBeVisible();
});

test("a part's link shows its pieces", async ({ page }) => {
  await open(page);
  await contentsLink(page, "part-practice").click();
  await expect(contentsLink(page, "question-fill")).toBeVisible();
});

test("on a phone, the contents open at the current place", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await open(page, "#summary");
  await expectAt(page, "summary");
  await opener(page).click();
  await expect(current(page)).toBeInViewport();
});

test("the current place follows the reader's scrolling", async ({ page }) => {
  await open(page);
  for (const id of ["update", "trusted-hit", "miss-then-hit"]) {
    await piece(page, id).evaluate((element) => element.scrollIntoView());
    await expectAt(page, id);
    await expect(current(page)).toBeVisible();
  }
});

test("every piece's address unfolds it, shows it and marks it as the current place", async ({ page }) => {
  test.slow();
  await open(page);
  for (const { id } of (await lessonData(page)).pieces) {
    await test.step(id, async () => {
      await open(page, `#${id}`);
      await expect(piece(page, id)).toBeFocused();
      await expect(piece(page, id).locator(":scope:not([open]) > summary, > [data-slot]:not([data-live])")).toHaveCount(0);
      await expectAt(page, id);
    });
  }
});

for (const id of ["other-node", "complaint-2", "http", "question-fill"]) {
  test(`a new visit to #${id} is still there once the figures have loaded`, async ({ page }) => {
    await open(page, `#${id}`);
    await expect(piece(page, id).locator("[data-live]")).toBeVisible();
    await expectAt(page, id);
  });
}

test("a piece is marked done when it is finished, and not before", async ({ page }) => {
  await open(page, "#miss-then-hit/fill");
  const scenario = piece(page, "miss-then-hit");
  const mark = contentsLink(page, "miss-then-hit").locator(".done");
  await press(scenario, "Next", "Next");
  await expect(button(scenario, "Skip the question")).toBeVisible();
  await expect(mark).toBeHidden();
  await press(scenario, "Skip the question");
  await expect(mark).toBeVisible();

  const [question] = (await lessonData(page)).ofKind("choice");
  await answer(page, question, { right: false });
  await expect(piece(page, question.id)).toContainText("Not quite.");
  expect(await doneMarks(page)).toEqual(["miss-then-hit"]);
  await answer(page, question, { right: true });
  await expect.poll(() => doneMarks(page)).toEqual(["miss-then-hit", question.id]);
});

test("Back and Forward go from place to place, and the steps within one are no stops", async ({ page }) => {
  await open(page, "#update");
  await contentsLink(page, "miss-then-hit").click();
  const scenario = piece(page, "miss-then-hit");
  await press(scenario, "Next", "Next");
  await contentsLink(page, "event-first").click();
  await expectAt(page, "event-first");

  await page.goBack();
  await expect(page).toHaveURL(/#miss-then-hit\/edit$/);
  await expectAt(page, "miss-then-hit");
  await expect(scenario.getByRole("slider")).toHaveAttribute("aria-valuetext", /^Step 3 of/);
  await page.goBack();
  await expect(page).toHaveURL(/#update$/);
  await expectAt(page, "update");
  await page.goForward();
  await expectAt(page, "miss-then-hit");
  await page.goForward();
  await expectAt(page, "event-first");
});

test("at 320 px the contents open from a button, and close on a choice or Escape", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await open(page);
  const contents = page.locator("#contents");
  await expect(contents).toBeHidden();
  await opener(page).press("Enter");
  await expect(contents).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("Escape");
  await expect(contents).toBeHidden();

  await opener(page).click();
  await contentsLink(page, "other-node").press("Enter");
  await expect(contents).toBeHidden();
  await expect(piece(page, "other-node")).toBeFocused();
  await expectAt(page, "other-node");
});
