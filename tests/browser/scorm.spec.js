import { passFirstDelete } from "./support/exercises.js";
import { expect } from "./support/fixtures.js";
import {
  answerFillQuestion,
  frameIn,
  goTo,
  packaged,
  solveLateFill,
  switchLanguage,
  test as base,
  unzipped,
} from "./support/hosting.js";
import { doneMarks, outlinePieces, piece, readCase } from "./support/lesson.js";
import { courseWith, erase, lmsNotices, share } from "./support/lms.js";

const files = () => unzipped(packaged("cache-lesson-scorm.zip"));

const test = base.extend({
  course: async ({ page, publish }, use) => use(await courseWith(files(), { page, publish })),
});

const QUESTION_DONE = { "question-fill": 1 };
/** Without an attempt's name, this is a record from the first release, which is scored on that release's pieces. */
const suspended = (marks, attempt) => JSON.stringify({ format: 1, marks, attempt });

const notesIn = async (lesson) => (await goTo(lesson, "notes")).getByRole("textbox", { name: "Your notes" });
const browserKeys = (page) => page.evaluate(() => Object.keys(localStorage).filter((key) => !key.includes(":option:")));
const markKeys = async (page) => (await browserKeys(page)).filter((key) => !key.includes(":notes:"));

/** Skips the seconds for which the launcher waits for an LMS, and gives the lesson that it then shows. */
async function enterUnconnected(page, course, student, options) {
  await page.clock.install();
  await course.open(student, options);
  const launcher = await frameIn(page.locator("iframe"));
  await launcher.waitForURL(/launch/);
  await page.clock.runFor(15_000);
  return course.lesson();
}

/** Answers a question while the LMS refuses to commit, which leaves its mark in the browser. */
async function leaveUnsent(course, student) {
  const lesson = await course.enter(student);
  await course.refuse("Commit");
  await answerFillQuestion(lesson);
  expect(await lmsNotices(lesson)).toEqual(["lms-failed"]);
  return lesson;
}

test("the manifest is XML that lists exactly the package's files", async ({ page }) => {
  const { "imsmanifest.xml": manifest, ...rest } = files();
  const read = await page.evaluate((text) => {
    const xml = new DOMParser().parseFromString(text, "application/xml");
    return {
      faults: xml.querySelectorAll("parsererror, masteryscore").length,
      version: xml.querySelector("schemaversion").textContent,
      type: xml.querySelector("resource").getAttributeNS("http://www.adlnet.org/xsd/adlcp_rootv1p2", "scormtype"),
      files: [...xml.querySelectorAll("file")].map((file) => file.getAttribute("href")).sort(),
    };
  }, Buffer.from(manifest).toString());
  expect(read).toEqual({ faults: 0, version: "1.2", type: "sco", files: Object.keys(rest).sort() });
});

test("a passed exercise counts towards the score, and its code stays in the browser", async ({ course }) => {
  const lesson = await course.enter("first");
  await passFirstDelete(await goTo(lesson, "code-first-delete"));
  await expect.poll(course.score).toBe(await share(lesson, 1));
  expect(JSON.stringify(await course.leave())).not.toContain("redis");
});

test("a record with every bit of every piece fits the suspend data, and earns 100", async ({ course }) => {
  const lesson = await course.enter("first");
  const marks = Object.fromEntries((await outlinePieces(lesson)).flatMap(({ task }) => (task ? [[task, 15]] : [])));
  const progress = JSON.stringify({ format: 1, lesson: "cache-invalidation", marks, notes: {} });
  await (
    await goTo(lesson, "notes")
  )
    .getByLabel("Import an exported file")
    .setInputFiles({ name: "progress.json", mimeType: "application/json", buffer: Buffer.from(progress) });
  await expect.poll(course.marks).toEqual(marks);
  expect(await lmsNotices(lesson)).toEqual([]);
  const { suspend_data, core } = await course.leave();
  expect(suspend_data.length).toBeLessThanOrEqual(4096);
  expect(core).toMatchObject({ lesson_status: "completed", score: { raw: "100" } });
});

test("a learner is scored, leaves, and resumes in a browser that remembers nothing", async ({ page, course }) => {
  let lesson = await course.enter("first");
  expect((await course.record()).core).toMatchObject({ lesson_status: "incomplete", score: { raw: "0" } });
  await (await notesIn(lesson)).fill("A private thought");
  await answerFillQuestion(lesson);
  await solveLateFill(await goTo(lesson, "challenge-late-fill"));
  const score = await share(lesson, 2);
  await expect.poll(course.score).toBe(score);
  await goTo(lesson, "late-fill");
  await expect(lesson.locator("#contents [aria-current=location]")).toHaveAttribute("href", "#late-fill");

  const left = await course.leave();
  expect(left.core).toMatchObject({ exit: "suspend", lesson_status: "incomplete", lesson_location: "#late-fill" });
  expect(JSON.stringify(left)).not.toContain("private thought");
  await page.evaluate(() => localStorage.clear());

  lesson = await course.enter("first");
  await expect(piece(lesson, "late-fill").getByRole("heading").first()).toBeInViewport();
  await expect.poll(() => doneMarks(lesson)).toEqual(expect.arrayContaining(["challenge-late-fill", "question-fill"]));
  expect(await course.score()).toBe(score);
});

test("one session outlives a change of language", async ({ course }) => {
  const lesson = await course.enter("first");
  await switchLanguage(lesson, "tr");
  await answerFillQuestion(lesson);
  await expect.poll(course.score).toBe(await share(lesson, 1));
  await course.leave();
});

test("on a shared computer, nobody inherits another's progress", async ({ page, course }) => {
  await answerFillQuestion(await course.enter("first"));
  await course.leave();
  // Nor that of someone who opened the lesson outside the LMS.
  await page.goto(new URL("index.html", page.url()).href);
  await answerFillQuestion(page);

  const lesson = await course.enter("second");
  expect(await doneMarks(lesson)).toEqual([]);
  expect((await course.leave()).core.score.raw).toBe("0");
});

test.describe("connecting", () => {
  test("the launcher waits for an API that comes late", async ({ page, course }) => {
    await course.open("first", { withApi: false, cmi: { suspend_data: suspended(QUESTION_DONE, "3-named") } });
    const launcher = await frameIn(page.locator("iframe"));
    await launcher.waitForURL(/launch/);
    await expect(launcher.locator("#lms-waiting")).toBeVisible();
    await page.evaluate(() => window.offerApi());

    const lesson = await course.lesson();
    await expect(launcher.locator("#lms-waiting")).toBeHidden();
    expect(await lmsNotices(lesson)).toEqual([]);
    expect(await course.score()).toBe(await share(lesson, 1));
  });

  test("a refused LMSInitialize is tried again", async ({ course }) => {
    await course.open("first", { failing: ["Initialize"] });
    await expect.poll(course.calls).not.toEqual([]);
    await course.refuse();
    const lesson = await course.lesson();
    await answerFillQuestion(lesson);
    expect(await course.score()).toBe(await share(lesson, 1));
    await course.leave();
  });

  const UNCONNECTED = {
    "no API": { withApi: false },
    "an LMS that never starts a session": { failing: ["Initialize"] },
  };
  for (const [name, options] of Object.entries(UNCONNECTED)) {
    test(`with ${name}, the lesson says so, keeps marks across languages, and stores nothing`, async ({
      page,
      course,
    }) => {
      const lesson = await enterUnconnected(page, course, "first", options);
      await (await notesIn(lesson)).fill("A private thought");
      await answerFillQuestion(lesson);
      await switchLanguage(lesson, "tr");
      await expect.poll(() => doneMarks(lesson)).toEqual(["question-fill"]);
      expect(await lmsNotices(lesson)).toEqual(["lms-absent"]);
      expect(await browserKeys(page)).toEqual([]);
      expect(await course.writes()).toEqual([]);
    });
  }
});

test.describe("the LMS's record", () => {
  test("wins over the browser after a reset, and in a second unit", async ({ course }) => {
    await answerFillQuestion(await course.enter("first"));
    await course.leave();
    expect(await doneMarks(await course.enter("first", { unit: 2 }))).toEqual([]);
    expect(await course.score()).toBe(0);
    await course.reset("first");
    expect(await doneMarks(await course.enter("first"))).toEqual([]);
    expect(await course.score()).toBe(0);
  });

  test("resumes as release 1 wrote it", async ({ course }) => {
    const text = readCase("release-1/stored.json").suspendData;
    const { marks } = JSON.parse(text);
    const lesson = await course.enter("first", { cmi: { suspend_data: text } });
    const done = Object.keys(marks).filter((id) => marks[id] & 1);
    expect(done).not.toEqual([]);
    await expect.poll(async () => (await doneMarks(lesson)).sort()).toEqual(done.sort());
    expect(JSON.parse((await course.record()).suspend_data)).toMatchObject({ format: 1, marks });
  });

  test("loses no mark, though the package lacks its piece or another window added it", async ({ page, course }) => {
    const lesson = await course.enter("first", { cmi: { suspend_data: suspended({ retired: 3 }, "3-named") } });
    await page.evaluate(
      (text) => window.runtime.LMSSetValue("cmi.suspend_data", text),
      suspended({ "challenge-late-fill": 13 }, "3-named"),
    );
    await answerFillQuestion(lesson);
    expect(await course.marks()).toEqual({ retired: 3, "challenge-late-fill": 13, ...QUESTION_DONE });
    expect(await course.score()).toBe(await share(lesson, 2));
  });

  const UNTOUCHABLE = {
    "is from a newer release": { cmi: { suspend_data: JSON.stringify({ format: 2, marks: {} }) } },
    "is damaged": { cmi: { suspend_data: suspended({ "late-fill": "done" }) } },
    "cannot be read": { failing: ["GetValue", "GetLastError"] },
    "has no room left": { cmi: { suspend_data: suspended({ ["x".repeat(4060)]: 1 }) } },
  };
  for (const [name, options] of Object.entries(UNTOUCHABLE)) {
    test(`is left alone, with a warning, if it ${name}`, async ({ course }) => {
      const lesson = await course.enter("first", options);
      await answerFillQuestion(lesson);
      expect(await lmsNotices(lesson)).toEqual(["lms-unsaved"]);
      await course.leave();
      for (const element of ["cmi.suspend_data", "cmi.core.score.raw"])
        expect(await course.writes(element)).toEqual([]);
    });
  }

  for (const core of [{ lesson_mode: "browse" }, { lesson_mode: "review" }, { credit: "no-credit" }]) {
    test(`is shown and never written in a launch that is ${Object.values(core)}`, async ({ course }) => {
      const lesson = await course.enter("first", { cmi: { core, suspend_data: suspended({ "late-fill": 1 }) } });
      await answerFillQuestion(lesson);
      await expect.poll(() => doneMarks(lesson)).toEqual(["late-fill", "question-fill"]);
      expect(await lmsNotices(lesson)).toEqual(["lms-preview"]);
      await course.leave();
      expect(await course.writes()).toEqual([]);
    });
  }

  test("is not written by a copy of the package that is never shown", async ({ course }) => {
    await course.enter("first", { hidden: true });
    await course.leave();
    expect(await course.writes()).toEqual([]);
  });

  test("is written once a copy that was hidden at launch is shown", async ({ page, course }) => {
    await course.enter("first", { hidden: true });
    await page.locator("iframe").evaluate((frame) => (frame.hidden = false));
    await expect.poll(course.score).toBe(0);
  });

  test("keeps its marks and score when the learner erases their notes", async ({ course }) => {
    const lesson = await course.enter("first");
    await answerFillQuestion(lesson);
    const notes = await notesIn(lesson);
    await notes.fill("A private thought");
    await erase(lesson);
    await expect(notes).toHaveValue("");
    expect(await doneMarks(lesson)).toEqual(["question-fill"]);
    expect(await course.marks()).toEqual(QUESTION_DONE);
    expect(await course.score()).toBe(await share(lesson, 1));
  });

  test("gets the time spent", async ({ page, course }) => {
    await page.clock.install();
    await course.enter("first");
    await page.clock.fastForward("01:05:00");
    expect((await course.leave()).core.session_time).toMatch(/^01:05:\d\d$/);
  });

  test("gets each new place before the learner leaves, and no place twice", async ({ course }) => {
    const lesson = await course.enter("first", { cmi: { core: { lesson_location: "#late-fill" } } });
    await answerFillQuestion(lesson);
    await goTo(lesson, "lab");
    await expect.poll(async () => (await course.record()).core.lesson_location).toBe("#lab");
    await course.leave();
    const places = ["#late-fill", ...(await course.writes("cmi.core.lesson_location"))];
    expect(places.filter((place, index) => place === places[index - 1])).toEqual([]);
    expect(await course.writes("cmi.core.score.raw")).toEqual(["0", String(await course.score())]);
  });
});

test.describe("marks that the LMS refused", () => {
  test("reach it at the next launch, and leave the browser once a launch reads them back", async ({ page, course }) => {
    await leaveUnsent(course, "first");
    // A launch that fails too must not lose them.
    expect(await lmsNotices(await course.enter("first", { failing: ["Commit"] }))).toEqual(["lms-failed"]);
    const lesson = await course.enter("first");
    expect(await course.score()).toBe(await share(lesson, 1));
    expect(await lmsNotices(lesson)).toEqual([]);
    expect(await markKeys(page)).toHaveLength(1);
    await course.enter("first");
    expect(await markKeys(page)).toEqual([]);
  });

  test("are kept under the attempt's name, with the rest of its marks", async ({ page, course }) => {
    const lesson = await course.enter("first", { cmi: { suspend_data: suspended({ "late-fill": 1 }) } });
    await course.refuse("SetValue");
    await answerFillQuestion(lesson);
    const keys = await markKeys(page);
    expect(keys).toEqual([expect.stringMatching(/^cache-lesson:unsent:1:cache-invalidation:lms-first:1-\w+$/)]);
    expect(await page.evaluate((key) => localStorage[key], keys[0])).toBe(
      suspended({ "late-fill": 1, ...QUESTION_DONE }),
    );
  });

  test("reach it in the same visit if it recovers", async ({ course }) => {
    const lesson = await leaveUnsent(course, "first");
    await course.refuse();
    await goTo(lesson, "lab");
    await expect.poll(course.score).toBe(await share(lesson, 1));
    expect(await lmsNotices(lesson)).toEqual([]);
  });

  test("go to no other learner, unit or preview, and still wait for their own", async ({ course }) => {
    await leaveUnsent(course, "first");
    for (const [student, options] of [
      ["second"],
      ["first", { unit: 2 }],
      ["first", { cmi: { core: { lesson_mode: "review" } } }],
    ]) {
      expect(await doneMarks(await course.enter(student, options))).toEqual([]);
    }
    await course.enter("first");
    expect(await course.marks()).toEqual(QUESTION_DONE);
  });

  test("never go into a record that was reset, even at a later launch", async ({ course }) => {
    await leaveUnsent(course, "first");
    await course.reset("first");
    for (let launch = 1; launch <= 2; launch += 1) {
      await course.enter("first");
      expect(await course.marks()).toEqual({});
    }
  });

  const UNKEPT = {
    "the LMS has stored nothing yet": ({ course }) => course.enter("first", { failing: ["Commit"] }),
    "the LMS does not name the learner": ({ course }) => course.enter(""),
    async "the browser's storage is full"({ page, course }) {
      await page.addInitScript(() => {
        Storage.prototype.setItem = () => {
          throw new DOMException("Full", "QuotaExceededError");
        };
      });
      return course.enter("first");
    },
  };
  for (const [name, enter] of Object.entries(UNKEPT)) {
    test(`are not promised when ${name}, but outlive a change of language`, async ({ page, course }) => {
      const lesson = await enter({ page, course });
      await course.refuse("SetValue", "Commit");
      await answerFillQuestion(lesson);
      await switchLanguage(lesson, "tr");
      await expect.poll(() => doneMarks(lesson)).toEqual(["question-fill"]);
      expect(await lmsNotices(lesson)).toEqual(["lms-unsaved"]);
      expect(await markKeys(page)).toEqual([]);
    });
  }
});

test("added pieces never lower the score of a record from the first release, and count for a new one", async ({
  course,
}) => {
  const lesson = await course.enter("earlier", { cmi: { suspend_data: suspended(QUESTION_DONE) } });
  const [before, now] = [
    Math.round(100 / (await outlinePieces(lesson)).filter(({ graded, since }) => graded && !since).length),
    await share(lesson, 1),
  ];
  expect(before).toBeGreaterThan(now);
  await expect.poll(course.score).toBe(before);
  await course.enter("earlier");
  await expect.poll(course.score).toBe(before);

  await answerFillQuestion(await course.enter("later"));
  await expect.poll(course.score).toBe(now);
});
