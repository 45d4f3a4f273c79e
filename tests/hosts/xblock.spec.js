import { answerFillQuestion, frameIn, goTo } from "../browser/support/hosting.js";
import { doneMarks, outlinePieces, piece } from "../browser/support/lesson.js";
import { erase, lessonIn, lmsNotices, share } from "../browser/support/lms.js";
import { expect, test } from "./support/fixtures.js";

const SCORE = "cmi.core.score.raw";
const PLACE = "cmi.core.lesson_location";

const packageFrame = (page) => page.locator("iframe.scorm-embedded");

async function enter(page, unit, learner) {
  await page.goto(unit.addressFor(learner));
  return lessonIn(packageFrame(page));
}

/** Waits until the server has all that the XBlock's page was told. It sends values in order, in the background. */
async function delivered(page, unit, learner) {
  const marker = crypto.randomUUID();
  await page.evaluate((marker) => window.API.LMSSetValue("cmi.comments", marker), marker);
  await expect.poll(() => unit.stored(learner, "cmi.comments")).toBe(marker);
}

async function expectScore(page, unit, learner, score) {
  await delivered(page, unit, learner);
  expect(await unit.stored(learner, SCORE)).toBe(String(score));
}

/** Imports progress in which every piece is done, as a learner may from another browser. */
async function finishLesson(lesson) {
  const ids = (await outlinePieces(lesson)).flatMap(({ task }) => task ?? []);
  const progress = {
    format: 1,
    lesson: "cache-invalidation",
    marks: Object.fromEntries(ids.map((id) => [id, 1])),
    notes: {},
  };
  const file = { name: "progress.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(progress)) };
  await (await goTo(lesson, "notes")).getByLabel("Import an exported file").setInputFiles(file);
  await expect.poll(() => doneMarks(lesson)).toContain("question-fill");
}

test("work counts when the XBlock creates its API after the package has loaded", async ({ page, addUnit }) => {
  const unit = await addUnit();
  // The XBlock cannot start before this script of its page has come.
  const held = new Promise((hold) => page.route("**/jquery.cookie.js", hold, { times: 1 }));
  await page.goto(unit.addressFor("ada"), { waitUntil: "commit" });
  await (await frameIn(packageFrame(page))).waitForURL(/launch/);
  expect(await page.evaluate(() => "API" in window)).toBe(false);
  await (await held).continue();

  let lesson = await lessonIn(packageFrame(page));
  await answerFillQuestion(lesson);
  await expectScore(page, unit, "ada", await share(lesson, 1));
  expect(await lmsNotices(lesson)).toEqual([]);
  expect(await unit.stored("ada", "cmi.core.session_time")).toMatch(/^\d\d:\d\d:\d\d$/);

  expect(await doneMarks(await enter(page, unit, "bo"))).toEqual([]);
  lesson = await enter(page, unit, "ada");
  await expect.poll(() => doneMarks(lesson)).toEqual(["question-fill"]);
});

test("a grade of 100 reaches neither a second unit nor a record that was reset", async ({ page, addUnit }) => {
  const [first, second] = [await addUnit(), await addUnit()];
  await finishLesson(await enter(page, first, "ada"));
  await expectScore(page, first, "ada", 100);
  expect((await first.grades("ada")).at(-1)).toBe(100);

  const expectFreshStart = async (unit) => {
    const lesson = await enter(page, unit, "ada");
    await expectScore(page, unit, "ada", 0);
    expect(await unit.grades("ada")).toEqual([]);
    expect(await doneMarks(lesson)).toEqual([]);
  };
  await expectFreshStart(second);
  await first.reset("ada");
  await expectFreshStart(first);
});

test("erasing notes leaves the grade", async ({ page, addUnit }) => {
  const unit = await addUnit();
  const lesson = await enter(page, unit, "ada");
  await finishLesson(lesson);
  const notes = piece(lesson, "notes").getByRole("textbox", { name: "Your notes" });
  await notes.fill("A private thought");
  await erase(lesson);
  await expect(notes).toHaveValue("");
  await expectScore(page, unit, "ada", 100);
  expect(new Set(await unit.grades("ada"))).toEqual(new Set([100]));
});

test("a pop-up's place and score outlive the XBlock's hidden copy of the package", async ({ page, addUnit }) => {
  const unit = await addUnit({ popUp: true });
  const openPopUp = async () => {
    await enter(page, unit, "ada");
    const [popUp] = await Promise.all([
      page.waitForEvent("popup"),
      page.getByRole("button", { name: "Launch unit" }).click(),
    ]);
    const lesson = await lessonIn(packageFrame(popUp));
    // The XBlock makes the window lower than the frame inside it.
    await popUp.setViewportSize({ width: 1280, height: 900 });
    return { popUp, lesson };
  };
  const { popUp, lesson } = await openPopUp();
  await answerFillQuestion(lesson);
  const score = await share(lesson, 1);
  await goTo(lesson, "late-fill");
  await expect.poll(() => unit.stored("ada", PLACE)).toBe("#late-fill");
  await popUp.close();

  // The hidden copy leaves first, so that whatever it says in parting is sure to arrive.
  await (await frameIn(packageFrame(page))).goto("about:blank");
  await expectScore(page, unit, "ada", score);
  expect(await unit.stored("ada", PLACE)).toBe("#late-fill");

  const resumed = (await openPopUp()).lesson;
  await expect(piece(resumed, "late-fill").getByRole("heading").first()).toBeInViewport();
});
