// The screen, the stored marks and the score agree, whatever happens between a learner and an LMS.
import { expect } from "./support/fixtures.js";
import {
  READ_OLD,
  answerFillQuestion,
  frameIn,
  goTo,
  htmlPage,
  packaged,
  solveLateFill,
  test as base,
  unzipped,
} from "./support/hosting.js";
import { button, doneMarks, piece, press, started } from "./support/lesson.js";
import { courseWith, erase, lmsNotices } from "./support/lms.js";

const DONE = 1;
const [QUESTION, CHALLENGE] = ["question-fill", "challenge-late-fill"];
const TITLES = ["What does a guard do to a slow reader?", "Cause the race yourself", "Your notes"];
const OWN = {
  format: 1,
  title: "The slow reader",
  scenario: { limits: { reads: 2, writes: 1 } },
  promise: "settles",
  unlock: { fill: ["lease"] },
};
const PREVIEW = { cmi: { core: { lesson_mode: "browse" } } };
const SCORES = [0, 33, 67, 100];

const test = base.extend({
  // A question, two challenges and the notes, as the teacher's page packs them.
  homework: [
    async ({ browser, site }, use) => {
      const page = await browser.newPage();
      await page.goto(`${site.url}teacher.html`);
      for (const name of TITLES) await page.getByRole("checkbox", { name }).check();
      await page
        .getByLabel("Paste a challenge's link")
        .fill(`${site.url}#own-challenge/1/${Buffer.from(JSON.stringify(OWN)).toString("base64url")}`);
      await press(page, "Add");
      await expect(page.getByRole("status").filter({ hasText: "Counted in the score: 3." })).toBeVisible();
      const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download SCORM zip")]);
      const files = unzipped(await download.path());
      await page.close();
      await use(files);
    },
    { scope: "worker", timeout: 60_000 },
  ],
  course: async ({ page, publish, homework }, use) => use(await courseWith(homework, { page, publish, moodle: true })),
  wholeCourse: async ({ page, publish }, use) =>
    use(await courseWith(unzipped(packaged("cache-lesson-scorm.zip")), { page, publish, moodle: true })),
});

test.use({ contextOptions: { reducedMotion: "reduce" } });

const doneIn = (text) =>
  Object.entries(JSON.parse(text || "{}").marks ?? {})
    .flatMap(([id, bits]) => (bits & DONE ? [id] : []))
    .sort();
const storedIn = (page, kind) =>
  page.evaluate(
    (kind) =>
      Object.entries(localStorage).flatMap(([key, text]) => (key.startsWith(`cache-lesson:${kind}:`) ? [text] : [])),
    kind,
  );

async function gradeOf(course) {
  const { suspend_data, core } = await course.record();
  return { done: doneIn(suspend_data), score: Number(core.score.raw), completed: core.lesson_status === "completed" };
}
const gradeFor = (done) => ({ done: [...done].sort(), score: SCORES[done.length], completed: done.length === 3 });
const expectGrade = (course, done) => expect.poll(() => gradeOf(course)).toEqual(gradeFor(done));

const piecesOf = async (lesson) => [
  QUESTION,
  CHALLENGE,
  (await lesson.locator('#contents a[href^="#own-"]').getAttribute("href")).slice(1),
];

async function solve(lesson, ...ids) {
  for (const id of ids) await (id === QUESTION ? answerFillQuestion(lesson) : solveLateFill(await goTo(lesson, id)));
}

/** Expects the contents to mark exactly these pieces, and every other piece to look untouched. */
async function expectScreen(lesson, done) {
  await expect.poll(async () => (await doneMarks(lesson)).sort()).toEqual([...done].sort());
  for (const id of await piecesOf(lesson)) {
    await lesson.evaluate((id) => (location.hash = id), id);
    const shown = piece(lesson, id);
    await expect(shown.locator(id === QUESTION ? "[data-pick]" : ".halves").first()).toBeVisible();
    if (id === QUESTION) await expect(shown.locator(".verdict.right")).toHaveCount(Number(done.includes(id)));
    else await expect(shown.locator(".halves .holds")).toHaveCount(done.includes(id) ? 2 : 0);
    if (!done.includes(id)) await expect(shown).not.toContainText(/You broke it|Fixed: /);
  }
}

test.describe("work in hand", () => {
  test("earns 100 again in a new attempt in the same tab", async ({ course }) => {
    for (let attempt = 1; attempt <= 2; attempt += 1) {
      const lesson = await course.enter("ada");
      const pieces = await piecesOf(lesson);
      await solve(lesson, ...pieces);
      expect(await gradeOf(course)).toEqual({ done: pieces.sort(), score: 100, completed: true });
      await course.reset("ada");
    }
  });

  test("outlives a reload of its attempt, and reaches neither a preview nor the next attempt", async ({ course }) => {
    const enter = async (options) => goTo(await course.enter("ada", options), CHALLENGE);
    await press(await enter(), ...READ_OLD);
    for (let preview = 1; preview <= 2; preview += 1) {
      const challenge = await enter(PREVIEW);
      await expect(challenge).toContainText("Moves: 0");
      await press(challenge, "Begin a write");
    }
    const resumed = await enter();
    await expect(resumed).toContainText("Moves: 3");
    await expect(button(resumed, "Reader 1: store")).toBeVisible();
    await course.reset("ada");
    await expect(await enter()).toContainText("Moves: 0");
  });
});

test.describe("with Moodle's client", () => {
  /** Launches the homework with this many of its challenges solved. */
  async function enterWith(course, count) {
    const done = (await piecesOf(await course.enter("nobody"))).slice(1, 1 + count);
    const suspend_data = JSON.stringify({
      format: 1,
      marks: Object.fromEntries(done.map((id) => [id, 13])),
      attempt: "named",
    });
    return { lesson: await course.enter("ada", { cmi: { suspend_data } }), done };
  }

  for (const [count, grade] of [
    [1, { score: 67, completed: false }],
    [2, { score: 100, completed: true }],
  ]) {
    test(`a refused save is sent again in the same visit, for a score of ${grade.score}`, async ({ course }) => {
      const { lesson, done } = await enterWith(course, count);
      await course.setNetwork("refusing");
      await solve(lesson, QUESTION);
      expect(await lmsNotices(lesson)).toEqual(["lms-failed"]);
      await expectGrade(course, done);
      await course.setNetwork("up");
      await goTo(lesson, "notes");
      await expect.poll(() => lmsNotices(lesson)).toEqual([]);
      expect(await gradeOf(course)).toEqual({ done: [...done, QUESTION].sort(), ...grade });
    });
  }

  test("a save made offline brings a notice, and is sent when the network is back", async ({ context, course }) => {
    const { lesson, done } = await enterWith(course, 2);
    await expectScreen(lesson, done);
    await goTo(lesson, QUESTION);
    await context.setOffline(true);
    await solve(lesson, QUESTION);
    expect(await lmsNotices(lesson)).toEqual(["lms-failed"]);
    await expectGrade(course, done);
    await context.setOffline(false);
    await expectGrade(course, [...done, QUESTION]);
    expect(await lmsNotices(lesson)).toEqual([]);
  });

  test("marks stay in the browser until a new load of the LMS's page shows them", async ({ page, course }) => {
    const { lesson, done } = await enterWith(course, 2);
    await course.setNetwork("silent");
    await solve(lesson, QUESTION);
    // This launch reads the client's copy, which has the lost mark.
    await course.reenter();
    await expectGrade(course, done);
    await course.enter("ada");
    await expectGrade(course, [...done, QUESTION]);
    expect(await storedIn(page, "unsent")).toHaveLength(1);
    await course.enter("ada");
    expect(await storedIn(page, "unsent")).toEqual([]);
  });

  test("a score that was lost unnoticed arrives with the completion", async ({ wholeCourse: course }) => {
    const lesson = await course.enter("ada");
    const importDone = async (ids) => {
      const progress = {
        format: 1,
        lesson: "cache-invalidation",
        marks: Object.fromEntries(ids.map((id) => [id, DONE])),
        notes: {},
      };
      const file = {
        name: "progress.json",
        mimeType: "application/json",
        buffer: Buffer.from(JSON.stringify(progress)),
      };
      await (await goTo(lesson, "notes")).getByLabel("Import an exported file").setInputFiles(file);
      await expect.poll(() => doneMarks(lesson)).toContain(ids[0]);
    };
    const listed = await lesson.locator("#contents a").evaluateAll((links) => links.map((link) => link.hash.slice(1)));
    // A scenario counts for completion and not for the score.
    const last = "late-fill";
    await course.setNetwork("silent");
    await importDone([QUESTION, ...listed.filter((id) => id && id !== last)]);
    expect(await gradeOf(course)).toEqual(gradeFor([]));
    await course.setNetwork("up");
    await importDone([last]);
    expect(await gradeOf(course)).toMatchObject({ score: 100, completed: true });
  });

  for (const [network, notices] of [
    ["refusing", ["lms-unsaved"]],
    ["silent", []],
  ]) {
    test(`an attempt whose first saves meet a ${network} network is saved by its parting commit`, async ({
      course,
    }) => {
      const lesson = await course.enter("ada", { network });
      await solve(lesson, QUESTION);
      expect(await lmsNotices(lesson)).toEqual(notices);
      expect((await course.record()).suspend_data).toBe("");
      await course.setNetwork("up");
      await course.leave();
      await course.enter("ada");
      await expectGrade(course, [QUESTION]);
    });
  }

  test("a reset brings nothing back, though no launch has read the marks and its own first save is lost", async ({
    course,
  }) => {
    await solve(await course.enter("ada"), QUESTION);
    await expectGrade(course, [QUESTION]);
    await course.reset("ada");
    for (const network of ["silent", "up", "up"]) {
      expect(await doneMarks(await course.enter("ada", { network }))).toEqual([]);
      await expectGrade(course, []);
    }
  });
});

test.describe("marks that the first release kept after a failed save", () => {
  // These are 16 of its 34 graded pieces.
  const KEPT =
    `case-owner case-verdict case-version complaint-1 complaint-2 complaint-3 myth-hit myth-invalidation question-equal-event
    question-etag question-fields question-fill question-keys question-outage question-private-ttl question-reach`.split(
      /\s+/,
    );
  const recordOf = (ids, attempt) =>
    JSON.stringify({ format: 1, marks: Object.fromEntries(ids.map((id) => [id, DONE])), attempt });

  test.beforeEach(async ({ page, wholeCourse }) => {
    await wholeCourse.open("nobody");
    await page.evaluate(
      (text) => localStorage.setItem("cache-lesson:marks:cache-invalidation:lms-ada", text),
      recordOf(KEPT),
    );
  });

  for (const held of [[], [QUESTION]]) {
    test(`earn 47 in its record of ${held.length} marks, though a save is lost, and only once`, async ({
      page,
      wholeCourse: course,
    }) => {
      const cmi = { suspend_data: recordOf(held) };
      await course.enter("ada", { cmi, network: "silent" });
      await course.enter("ada");
      expect(await gradeOf(course)).toEqual({ done: KEPT, score: 47, completed: false });
      await course.enter("ada");
      expect(await storedIn(page, "marks")).toEqual([]);
      await course.enter("ada", { cmi, unit: 2 });
      expect((await gradeOf(course)).done).toEqual(held);
    });
  }

  test("go to no blank record, named attempt, preview or other learner", async ({ page, wholeCourse: course }) => {
    const suspend_data = recordOf([QUESTION]);
    expect(await doneMarks(await course.enter("ada"))).toEqual([]);
    const launches = [
      ["ada", { suspend_data: recordOf([QUESTION], "named") }],
      ["ada", { suspend_data, ...PREVIEW.cmi }],
      ["bo", { suspend_data }],
    ];
    for (const [student, cmi] of launches) {
      const lesson = await course.enter(student, { cmi });
      await expect.poll(() => doneMarks(lesson)).toEqual([QUESTION]);
    }
    expect(await storedIn(page, "marks")).toEqual([recordOf(KEPT)]);
  });
});

/** Takes every step once, in an order that the seed decides, and checks after each. */
async function walk(seed, steps, names, check) {
  let state = seed * 7919;
  const pick = (items) => items[Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * items.length)];
  const left = [...names];
  while (left.length > 0) {
    const [name] = left.splice(pick([...left.keys()]), 1);
    await test.step(name, async () => {
      await steps[name](pick);
      await check();
    });
  }
}

for (const seed of [1, 2]) {
  test(`in an LMS, the screen, the marks and the score agree after each step of seed ${seed}`, async ({
    page,
    course,
  }) => {
    test.slow();
    let lesson = await course.enter("ada");
    const pieces = await piecesOf(lesson);
    let done = [];
    const solveOne = async (pick) => {
      const id = pick(pieces.filter((each) => !done.includes(each)));
      if (id) await solve(lesson, id);
      return id ? [...done, id] : done;
    };
    const reload = async () => (lesson = await course.enter("ada"));
    const loseSave = async (network, pick) => {
      const [before, isNamed] = [done, Boolean((await course.record()).suspend_data)];
      await course.setNetwork(network);
      done = await solveOne(pick);
      await expectGrade(course, before);
      if (done === before) return course.setNetwork("up");
      expect((await storedIn(page, "unsent")).map(doneIn)).toContainEqual([...done].sort());
      expect(await lmsNotices(lesson)).toEqual(network === "refusing" ? ["lms-failed"] : []);
      const recovery = pick(["retry", "leave", ...(isNamed ? ["crash"] : [])]);
      if (recovery !== "crash") await course.setNetwork("up");
      if (recovery === "retry" && network === "refusing") return goTo(lesson, "notes");
      if (recovery !== "crash") await course.leave();
      await reload();
    };

    const steps = {
      solve: async (pick) => (done = await solveOne(pick)),
      reload,
      erase: () => erase(lesson),
      async preview(pick) {
        lesson = await course.enter("ada", PREVIEW);
        await expectScreen(lesson, await solveOne(pick));
        await expectGrade(course, done);
        await reload();
      },
      async "new attempt"(pick) {
        await course.reset("ada");
        [lesson, done] = [await course.enter("ada", { network: pick(["up", "silent"]) }), []];
        await course.setNetwork("up");
      },
      "refused save": (pick) => loseSave("refusing", pick),
      "lost save": (pick) => loseSave("silent", pick),
    };
    await walk(seed, steps, ["solve", ...Object.keys(steps)], async () => {
      await expectGrade(course, done);
      await expectScreen(lesson, done);
      expect(await lmsNotices(lesson)).toEqual([]);
    });
  });
}

test("outside an LMS, the screen, the marks and the score agree after each step, and erased work can be earned again", async ({
  page,
  publish,
  homework,
}) => {
  test.slow();
  const host = `<script>addEventListener("message", ({ data }) => (window.progress = data.progress ?? window.progress))</script>
    <iframe src="index.html" width="1240" height="680"></iframe>`;
  await page.goto(`${await publish({ ...homework, "course.html": htmlPage(host) })}course.html`);
  let [lesson, done] = [undefined, []];
  const enter = async () => started((lesson = await frameIn(page.locator("iframe"))));
  await enter();
  const pieces = await piecesOf(lesson);
  const solveAll = async (ids) => {
    await solve(lesson, ...ids);
    done.push(...ids);
  };
  const steps = {
    solve: (pick) => solveAll([pick(pieces.filter((id) => !done.includes(id)))]),
    reload: () => page.reload().then(enter),
    erase: () => erase(lesson).then(() => (done = [])),
  };
  const check = async () => {
    await expectScreen(lesson, done);
    expect((await storedIn(page, "marks")).flatMap(doneIn)).toEqual([...done].sort());
    await expect.poll(() => page.evaluate(() => window.progress)).toMatchObject({ solved: done.length, graded: 3 });
  };
  await solveAll([CHALLENGE]);
  await walk(1, steps, ["solve", "solve", "reload", "erase", "erase"], check);
  await solveAll(pieces.filter((id) => !done.includes(id)));
  await check();
});
