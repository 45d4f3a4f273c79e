import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { passFirstDelete } from "./support/exercises.js";
import { expect } from "./support/fixtures.js";
import {
  answerFillQuestion,
  fitted,
  frameIn,
  goTo,
  htmlPage,
  solveLateFill,
  switchLanguage,
  test,
  unzipped,
} from "./support/hosting.js";
import { choose, switches } from "./support/lab.js";
import {
  button,
  doneMarks,
  downloaded,
  lessonData,
  open,
  openPiece,
  piece,
  press,
  shownPieces,
  started,
  unfold,
} from "./support/lesson.js";
import { courseWith } from "./support/lms.js";

const TITLE = "<img src=x onerror=alert(1)> Week 3 & “ıİ”";
const TEXT = "</script><b>The profile page</b> is stale.";

/** Drafts a challenge from plain cache-aside. */
async function draft(page, unlocked) {
  const lab = await openPiece(page, "lab");
  await choose(await switches(lab), "Start from a design", "Plain cache-aside");
  const panel = await unfold(lab, "Make a challenge from this set-up");
  await panel.getByLabel("Title", { exact: true }).fill(TITLE);
  await panel.getByLabel("What learners read first").fill(TEXT);
  await choose(panel, "The promise to break", (await lessonData(page)).say("promise.settles"));
  await panel.getByRole("checkbox", { name: unlocked }).check();
  await press(panel, "Check it and make the challenge");
  return panel;
}

async function made(page) {
  const panel = await draft(page, "Guard before storing");
  await expect(panel).toContainText("It can be solved.");
  const [link, embed] = await Promise.all(
    ["Link for learners", "Embed"].map((name) => panel.getByRole("textbox", { name }).inputValue()),
  );
  return { panel, link, embed };
}

async function expectOwnWordsAsText(scope) {
  await expect(scope.getByRole("heading", { name: TITLE }).first()).toBeVisible();
  await expect(scope.locator(".prose").getByText(TEXT)).toBeVisible();
  await expect(scope.locator("img")).toHaveCount(0);
}

async function download(page, name, folder) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  await file.saveAs(join(folder, file.suggestedFilename()));
  return join(folder, file.suggestedFilename());
}

test("a teacher's challenge is solved from its link", async ({ page, context }) => {
  const { link } = await made(page);
  const learner = await context.newPage();
  await learner.goto(link);
  await expectOwnWordsAsText(learner);
  await solveLateFill(piece(learner, "own-challenge"));
});

test("its embed tells a course page that it is solved", async ({ page, publish }) => {
  const { embed } = await made(page);
  const listener = `<script>addEventListener("cache-lesson:progress", ({ detail }) => (window.progress = detail))</script>`;
  await page.goto(await publish({ "index.html": htmlPage(listener + embed) }));
  await fitted(page.locator("iframe"));
  const frame = await frameIn(page.locator("iframe"));
  await expectOwnWordsAsText(frame);
  await solveLateFill(frame);
  await expect.poll(() => page.evaluate("progress")).toMatchObject({ solved: 1, graded: 1, complete: true });
});

test("its file opens as Windows saves it, and a bad file leaves it open", async ({ page }) => {
  const json = await downloaded((await made(page)).panel);
  const own = await openPiece(page, "own-challenge");
  const load = (text) =>
    own
      .getByLabel("Load a challenge file")
      .setInputFiles({ name: "own.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await load(`\ufeff${JSON.stringify(json, null, 2).replaceAll("\n", "\r\n")}`);
  await expectOwnWordsAsText(own);
  await load(JSON.stringify({ ...json, promise: "fast" }));
  await expect(own.locator(".status").first()).toContainText("promise");
  await expectOwnWordsAsText(own);
});

test("a challenge that no unlocked switch fixes is not made", async ({ page }) => {
  await open(page);
  const { say } = await lessonData(page);
  const panel = await draft(page, say("switch.key"));
  await expect(panel.locator(".status")).toContainText(
    "Learners cannot keep “Old data does not stay” with these switches",
  );
  await expect(panel.getByLabel("Link for learners")).toHaveCount(0);
});

test("homework as SCORM is scored on its own pieces, resumed and completed", async ({ page, publish, folderOf }) => {
  test.slow();
  const { link } = await made(page);
  const { say } = await lessonData(page);
  const question = say("piece.question-fill.title");
  await page.goto("teacher.html");
  await page.getByLabel("Title of the homework").fill(TEXT);
  await page.getByRole("checkbox", { name: question }).check();
  await page.getByLabel("Paste a challenge's link").fill(link);
  await press(page, "Add");
  await expect(page.getByRole("status").filter({ hasText: "Pieces: 2. Counted in the score: 2." })).toBeVisible();
  const files = unzipped(await download(page, "Download SCORM zip", folderOf({})));
  expect(Object.keys(files).filter((name) => /teacher|packer/.test(name))).toEqual([]);

  const course = await courseWith(files, { page, publish });
  let lesson = await course.enter("first");
  await expect(lesson.locator(".piece")).toHaveCount(2);
  await expectOwnWordsAsText(lesson);
  await answerFillQuestion(lesson);
  expect((await course.leave()).core).toMatchObject({ lesson_status: "incomplete", score: { raw: "50" } });
  await page.evaluate(() => localStorage.clear());

  lesson = await course.enter("first");
  await expect.poll(() => doneMarks(lesson)).toEqual(["question-fill"]);
  const own = lesson.locator("[data-piece=challenge]");
  await own.scrollIntoViewIfNeeded();
  await expect(button(own, say("challenge.advise"))).toBeVisible();
  await solveLateFill(own);
  expect((await course.leave()).core).toMatchObject({ lesson_status: "completed", score: { raw: "100" } });
});

test("homework holds an exercise, which is checked in SCORM and in the one file", async ({
  page,
  publish,
  folderOf,
}) => {
  test.slow();
  await open(page);
  const { say } = await lessonData(page);
  await page.goto("teacher.html");
  for (const id of ["code-first-delete", "question-fill"])
    await page.getByRole("checkbox", { name: say(`piece.${id}.title`) }).check();
  await expect(page.getByRole("status").filter({ hasText: "Pieces: 2. Counted in the score: 2." })).toBeVisible();
  const files = unzipped(await download(page, "Download SCORM zip", folderOf({})));
  const file = await download(page, "Download one HTML file", folderOf({}));

  const course = await courseWith(files, { page, publish });
  await passFirstDelete(await goTo(await course.enter("first"), "code-first-delete"));
  expect((await course.leave()).core).toMatchObject({ lesson_status: "incomplete", score: { raw: "50" } });
  await answerFillQuestion(await course.enter("first"));
  expect((await course.leave()).core).toMatchObject({ lesson_status: "completed", score: { raw: "100" } });

  await page.goto(pathToFileURL(file).href);
  await switchLanguage(page, "tr");
  await switchLanguage(page, "en");
  await passFirstDelete(await goTo(page, "code-first-delete"));
  await expect.poll(() => doneMarks(page)).toEqual(["code-first-delete"]);
});

test("homework as one file leaves out hints and solutions, and has every language", async ({ page, folderOf }) => {
  test.slow();
  await page.goto("teacher.html");
  await button(page, "Download one HTML file").click({ force: true });
  await expect(page.locator("#homework")).toContainText("Pick at least one piece first.");
  await press(page, "All challenges");
  for (const name of ["Hints", "Worked solutions"]) await page.getByRole("checkbox", { name }).uncheck();
  const file = await download(page, "Download one HTML file", folderOf({}));
  expect(readFileSync(file, "utf8")).not.toContain("Worked solution");

  await page.goto(`${pathToFileURL(file)}#challenge-late-fill`);
  await started(page);
  await expect(page.locator(".piece")).toHaveCount(38);
  const challenge = piece(page, "challenge-late-fill");
  await expect(button(challenge, "Begin a read")).toBeVisible();
  await expect(challenge.getByRole("button", { name: /Hint|Suggest/ })).toHaveCount(0);
  await solveLateFill(challenge);
  await switchLanguage(page, "ru");
  await expect.poll(() => doneMarks(page)).toEqual(["challenge-late-fill"]);
});

test("homework made on the Russian page opens in Russian in an English browser", async ({
  page,
  browser,
  folderOf,
}) => {
  await page.goto("teacher.ru.html");
  await page.locator(".picks").getByRole("checkbox").first().check();
  const name = await page.locator("button.primary").last().innerText();
  const learner = await browser.newPage({ locale: "en-GB" });
  await learner.goto(pathToFileURL(await download(page, name, folderOf({}))).href);
  await started(learner);
  await expect(learner.locator("html")).toHaveAttribute("lang", "ru");
  await switchLanguage(learner, "en");
  await learner.close();
});

test("a route ticks its pieces, and its link opens those alone, with the case file for a case question", async ({
  page,
}) => {
  await open(page, "?list=route-20");
  const route = await shownPieces(page);
  expect(route).toContain("code-save-first");
  const caseQuestion = (await lessonData(page)).say("piece.case-owner.title");

  await page.goto("teacher.html");
  await press(page, "The 20-minute route");
  await page.getByRole("checkbox", { name: caseQuestion }).check();
  await page.goto(await page.getByLabel("Link to the selected pieces").inputValue());
  await started(page);
  expect((await shownPieces(page)).sort()).toEqual([...route, "case-file", "case-owner"].sort());
  await expect(piece(page, "case-file").getByRole("table")).toBeVisible();
});
