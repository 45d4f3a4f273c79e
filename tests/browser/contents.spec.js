// Chapters, and the ways between them.
import { passFirstDelete } from "./support/exercises.js";
import { expect, test } from "./support/fixtures.js";
import { goTo, solveLateFill, switchLanguage } from "./support/hosting.js";
import {
  answer,
  button,
  contentsLink,
  doneMarks,
  lessonData,
  open,
  openPiece,
  piece,
  press,
  readCase,
  shownPieces,
  toLastStep,
  unfold,
} from "./support/lesson.js";

const opener = (page) => page.locator(".contents > details > summary");
const current = (page) => page.locator("#contents a[aria-current=location]");
const title = (page, id) => piece(page, id).getByRole("heading").first();
const idsOf = (pieces) => pieces.evaluateAll((all) => all.map(({ id }) => id));
const chaptersOf = async (page) => (await lessonData(page)).chapters;

async function expectAt(page, id) {
  await expect(title(page, id)).toBeInViewport();
  await expect(current(page)).toHaveAttribute("href", `#${id}`);
}

test("Next leads through every chapter, each alone on the page, with its main path open", async ({ page }) => {
  await open(page);
  for (const { id, main, deeper } of await chaptersOf(page)) {
    await expect(piece(page, `chapter-${id}`).getByRole("heading", { level: 1 })).toBeInViewport();
    expect(await idsOf(page.locator("section.piece:visible")), id).toEqual(main);
    expect(await idsOf(page.locator("details.piece:not([open]):visible")), id).toEqual(deeper);
    await page
      .getByRole("link", { name: /^Next: / })
      .first()
      .click();
  }
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Challenges");
});

test("the contents list every chapter and piece in order, and each link has one target", async ({ page }) => {
  await open(page);
  const chapters = (await chaptersOf(page)).map(({ id, main, deeper }) => [`chapter-${id}`, ...main, ...deeper]);
  const ids = chapters.flat();
  expect(
    await page.locator("#contents a[href^='#']").evaluateAll((all) => all.map((link) => link.hash.slice(1))),
  ).toEqual(ids);
  await expect(contentsLink(page, "first-bug")).toBeVisible();
  for (const own of chapters) {
    await open(page, `#${own[0]}`);
    expect((await idsOf(page.locator("[id]"))).filter((id) => ids.includes(id))).toEqual(own);
  }
});

test("only the open chapter's figures are mounted", async ({ page }) => {
  await openPiece(page, "challenge-late-fill");
  expect(await idsOf(page.locator(".piece:has(> [data-live])"))).toEqual((await chaptersOf(page))[2].main);
});

test("a part of the first release shows its pieces, and a playlist its own", async ({ page }) => {
  await open(page, "#part-red");
  const red = (await lessonData(page)).pieces.filter(({ part }) => part === "red").map(({ id }) => id);
  expect((await idsOf(page.locator(".piece:visible"))).sort()).toEqual(red.sort());
  await open(page, "?list=case-owner,update");
  expect(await idsOf(page.locator(".piece:visible"))).toEqual(["update", "case-file", "case-owner"]);
  await expect(piece(page, "case-owner").locator(".options button").first()).toBeVisible();
});

test("the current place follows the reader's scrolling", async ({ page }) => {
  await openPiece(page, "challenge-shared-object");
  for (const id of ["update", "traffic", "miss-then-hit"]) {
    await piece(page, id).evaluate((element) => element.scrollIntoView());
    await expectAt(page, id);
  }
});

test("a new address wins over a scroll that settles just after it", async ({ page }) => {
  await openPiece(page, "challenge-shared-object");
  await piece(page, "update").evaluate(async (element) => {
    const scrolled = new Promise((resume) => addEventListener("scroll", resume, { once: true }));
    element.scrollIntoView();
    await scrolled;
    // A busy page has both timers due at once, so the scroll settles before `hashchange` is sent.
    const changed = new Promise((resume) => addEventListener("hashchange", resume, { once: true }));
    setTimeout(() => (location.hash = "#question-fill"));
    for (const end = performance.now() + 300; performance.now() < end;);
    await changed;
  });
  await expect(page).toHaveURL(/#question-fill$/);
  await expectAt(page, "question-fill");
});

for (const top of [100, 260]) {
  test(`a change of language keeps a piece whose heading is ${top} px down`, async ({ page }) => {
    await openPiece(page, "challenge-shared-object");
    await title(page, "update").evaluate((heading, top) => scrollBy(0, heading.getBoundingClientRect().top - top), top);
    await expectAt(page, "update");
    await switchLanguage(page, "ru");
    await expectAt(page, "update");
  });
}

test("a reload during a question stays at the question", async ({ page }) => {
  await press(await openPiece(page, "late-fill"), "Next");
  await piece(page, "question-fill").locator("> summary").click();
  await piece(page, "question-fill").locator(".options button").first().click();
  await page.reload();
  await expect(piece(page, "question-fill").locator("[data-live]")).toBeVisible();
  await expectAt(page, "question-fill");
});

test("every address of the first release unfolds its piece, shows it and marks it", async ({ page }) => {
  test.slow();
  await open(page);
  for (const id of Object.keys(readCase("release-1/addresses.json"))) {
    await test.step(id, async () => {
      await open(page, `#${id}`);
      await expect(piece(page, id)).toBeFocused();
      await expect(piece(page, id).locator(":scope:not([open]) > summary, > [data-slot]:not([data-live])")).toHaveCount(
        0,
      );
      await expectAt(page, id);
    });
  }
});

for (const id of ["other-node", "complaint-2", "http", "question-fill"]) {
  test(`with no scroll anchoring, a new visit to #${id} is still there once the figures have loaded`, async ({
    page,
  }) => {
    await page.addInitScript(() =>
      addEventListener(
        "DOMContentLoaded",
        () => (document.documentElement.style.overflowAnchor = document.body.style.overflowAnchor = "none"),
      ),
    );
    await open(page, `#${id}`);
    await expect(piece(page, id).locator("[data-live]")).toBeVisible();
    await expect(page.locator("section.piece > [data-slot]:not([data-live])")).toHaveCount(0);
    await expectAt(page, id);
  });
}

test("a piece is marked done when it is finished, and the map counts it", async ({ page }) => {
  await open(page, "#miss-then-hit/miss");
  const scenario = piece(page, "miss-then-hit");
  const mark = contentsLink(page, "miss-then-hit").locator(".done");
  await press(scenario, "Next", "Next", "Next");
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
  await contentsLink(page, "chapter-start").click();
  await expect(page.locator(".map:visible").getByRole("progressbar").first()).toHaveAttribute("value", "1");
});

test("the map of levels leads to a level, which once solved leads on along the main path", async ({ page }) => {
  await open(page, "#challenges");
  const level = page.locator("#challenges li").filter({ hasText: "Cause the race yourself" });
  await expect(level).toContainText("guava");
  await level.getByRole("link").click();
  const challenge = piece(page, "challenge-late-fill");
  await expect(challenge.getByRole("link", { name: /^Next: / })).toBeHidden();
  await solveLateFill(challenge);
  await unfold(challenge, "The other promises, and what the fix costs");
  await expect(challenge.getByRole("link", { name: /^A link to your fix/ })).toHaveAttribute("href", /^#lab\/1\//);
  await challenge.getByRole("link", { name: /^Next: / }).click();
  await expectAt(page, "forgotten-list");
  await open(page, "#challenges");
  await expect(level.getByText("solved")).toBeVisible();
});

test("Back and Forward go from place to place, and the steps within one are no stops", async ({ page }) => {
  await open(page, "#update");
  await contentsLink(page, "miss-then-hit").click();
  const scenario = piece(page, "miss-then-hit");
  await press(scenario, "Next");
  await page.getByRole("banner").getByRole("link", { name: "Lab", exact: true }).click();
  await expectAt(page, "lab");

  await page.goBack();
  await expect(page).toHaveURL(/#miss-then-hit\/fill$/);
  await expectAt(page, "miss-then-hit");
  await expect(scenario.getByRole("slider")).toHaveAttribute("aria-valuetext", /^Step 2 of/);
  await page.goBack();
  await expectAt(page, "update");
  await page.goForward();
  await expectAt(page, "miss-then-hit");
  await page.goForward();
  await expectAt(page, "lab");
});

test("at 320 px the contents open from the bar at the current place, and close on a choice or Escape", async ({
  page,
}) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await open(page, "#summary");
  const contents = page.locator("#contents");
  await expect(contents).toBeHidden();
  const [bar, heading] = [await page.getByRole("banner").boundingBox(), await title(page, "summary").boundingBox()];
  expect((await opener(page).boundingBox()).y).toBeLessThan(bar.height);
  expect(heading.y).toBeGreaterThanOrEqual(bar.height);
  await opener(page).press("Enter");
  await expect(contents).toBeInViewport({ ratio: 1 });
  await expect(current(page)).toBeInViewport();
  await page.keyboard.press("Escape");
  await expect(contents).toBeHidden();

  await goTo(page, "other-node");
  await expect(contents).toBeHidden();
  await expect(piece(page, "other-node")).toBeFocused();
  await expectAt(page, "other-node");
});

test("a term shows its meaning where it stands", async ({ page }) => {
  const term = (await openPiece(page, "late-fill-unguarded"))
    .getByRole("link", { name: "version", exact: true })
    .first();
  await term.click();
  await expect(page.locator("#meaning")).toContainText((await lessonData(page)).say("term.version.meaning"));
  await expect(page).toHaveURL(/#late-fill-unguarded$/);
  await page.keyboard.press("Escape");
  await expect(page.locator("#meaning")).toHaveCount(0);
});

test("the contents fold Go deeper, until the reader is in it", async ({ page }) => {
  await open(page, "#chapter-races");
  await expect(contentsLink(page, "late-fill")).toBeVisible();
  await expect(contentsLink(page, "question-fill")).toBeHidden();
  await unfold(page.locator("#contents > li.here"), "Go deeper");
  await expect(contentsLink(page, "question-fill")).toBeVisible();
  await open(page, "#question-keys");
  await expect(contentsLink(page, "question-keys")).toBeVisible();
});

test("the contents and the map mark a chapter once its whole main path is done", async ({ page }) => {
  const marks = page.locator(":is(#contents, .map) a[href='#chapter-stale'] .done:visible");
  for (const id of ["miss-then-hit", "update"]) await toLastStep(await openPiece(page, id));
  await open(page, "#chapter-start");
  await expect(marks).toHaveCount(0);
  await passFirstDelete(await openPiece(page, "code-first-delete"));
  await open(page, "#chapter-start");
  await expect(marks).toHaveCount(2);
  await expect(contentsLink(page, "chapter-races").locator(".done")).toBeHidden();
});

for (const [list, id] of [
  ["?list=route-20", "lab"],
  ["?embed=chapter-copies", "delayed-event"],
]) {
  test(`${list} brings along a linked piece that has left it`, async ({ page }) => {
    await open(page, list);
    const listed = await shownPieces(page);
    expect(listed).not.toContain(id);
    await page.goto("about:blank");
    await open(page, `${list}#${id}`);
    await expect(piece(page, id).locator("[data-live]")).toBeInViewport();
    expect((await shownPieces(page)).sort()).toEqual([...listed, id].sort());
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
}
