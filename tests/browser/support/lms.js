import { readFileSync } from "node:fs";
import { expect } from "./fixtures.js";
import { frameIn, goTo, htmlPage } from "./hosting.js";
import { outlinePieces, started, unfold } from "./lesson.js";

const RUNTIME = readFileSync(new URL("../../../node_modules/scorm-again/dist/scorm12.min.js", import.meta.url));
const MOST_SUSPEND_DATA = 4096;

/**
 * Runs in the LMS's page: starts a session with what the last one left, and notes each call.
 * Calls named in `window.failing` are refused, and `window.offerApi()` puts the API where the package can find it.
 */
function launch({ stored, href, failing, withApi, hidden, moodle, network }) {
  const runtime = new window.Scorm12API({ logLevel: 5 });
  runtime.loadFromJSON(stored);
  const api = {};
  const present = () => JSON.parse(JSON.stringify(runtime.cmi));
  let sent = present();

  const withChanges = (record, before, after) => {
    if (typeof after !== "object") return after === before ? record : after;
    return Object.fromEntries(
      Object.keys(after).map((key) => [key, withChanges(record?.[key], before?.[key], after[key])]),
    );
  };
  /** Moodle's client sends only what changed, and counts it as sent whatever becomes of the request. */
  const sendChanges = () => {
    const before = sent;
    sent = present();
    if (window.network === "up" && navigator.onLine) window.committed = withChanges(window.committed, before, sent);
    return String(window.network !== "refusing");
  };

  for (const name of ["Initialize", "Finish", "GetValue", "SetValue", "Commit", "GetLastError"]) {
    api[`LMS${name}`] = (...texts) => {
      const refused = window.failing.includes(name);
      // Moodle's API starts a second session in the same page, with the values that the first one set.
      const isSkipped = moodle && (name === "Finish" || (name === "Initialize" && !runtime.isNotInitialized()));
      const answer = () => (isSkipped ? "true" : runtime[`LMS${name}`](...texts));
      let result = refused ? ({ GetValue: "", GetLastError: "101" }[name] ?? "false") : answer();
      if (moodle && !refused && ["Commit", "Finish"].includes(name)) result = sendChanges();
      else if (name === "Commit" && result === "true") window.committed = present();
      window.calls.push({ name, texts, result, refused });
      return result;
    };
  }
  Object.assign(window, {
    runtime,
    calls: [],
    failing,
    network,
    committed: moodle ? sent : undefined,
    offerApi: () => (window.API = api),
  });
  if (withApi) window.offerApi();
  document.body.insertAdjacentHTML(
    "beforeend",
    `<iframe src="${href}" width="1240" height="680" ${hidden ? "hidden" : ""}></iframe>`,
  );
}

/** The lesson's frame, once it has started in the launcher that this iframe shows. */
export async function lessonIn(iframe) {
  const lesson = await frameIn((await frameIn(iframe)).locator("iframe"));
  await started(lesson);
  return lesson;
}

/** The ids of the notices about the LMS that the lesson is showing. */
export const lmsNotices = (lesson) =>
  lesson.locator("[id^=lms-]:visible").evaluateAll((notices) => notices.map((notice) => notice.id));

/** The score that solving this many pieces earns. */
export const share = async (lesson, solved) =>
  Math.round((100 * solved) / (await outlinePieces(lesson)).filter(({ graded }) => graded).length);

/** Erases what the lesson lets a learner erase. */
export async function erase(lesson) {
  const fold = await unfold(await goTo(lesson, "notes"), /^Erase/);
  await fold.getByRole("button", { name: /^Erase/ }).click();
}

/**
 * Puts an unzipped SCORM package in an LMS, which is scorm-again with a record for each learner and unit.
 * With `moodle`, it saves as Moodle's client does, and gives back the score and the status.
 */
export async function courseWith(files, { page, publish, moodle = false }) {
  const address = await publish({
    ...files,
    "lms.js": RUNTIME,
    "lms.html": htmlPage(`<script src="lms.js"></script><body>`),
  });
  const manifest = Buffer.from(files["imsmanifest.xml"]).toString();
  const href = manifest.match(/<resource [^>]*href="([^"]+)"/)[1];
  const records = new Map();
  let present;

  /** What this session has committed. An LMS loses whatever was only set. */
  const record = () => page.evaluate(() => window.committed);
  const calls = () => page.evaluate(() => window.calls);

  async function keepRecord() {
    const kept = present && (await record());
    // Open edX gives back neither status nor score.
    const grade = moodle && kept && { lesson_status: kept.core.lesson_status, score: kept.core.score };
    if (kept)
      records.set(present, {
        suspend_data: kept.suspend_data,
        core: { lesson_location: kept.core.lesson_location, entry: "resume", ...grade },
      });
    present = undefined;
  }

  /** Starts to launch the package for a learner. `cmi` overrides what the LMS holds for them. */
  async function open(
    student,
    { unit = 1, cmi = {}, failing = [], withApi = true, hidden = false, network = "up" } = {},
  ) {
    await keepRecord();
    await page.goto(`${address}lms.html`);
    present = `${unit}/${student}`;
    const held = records.get(present) ?? { core: { entry: "ab-initio" } };
    const stored = { ...held, ...cmi, core: { student_id: student, ...held.core, ...cmi.core } };
    await page.evaluate(launch, { stored, href, failing, withApi, hidden, moodle, network });
  }

  const lesson = () => lessonIn(page.locator("iframe"));

  return {
    open,
    lesson,
    record,
    calls,
    score: async () => Number((await record())?.core.score.raw || NaN),
    marks: async () => JSON.parse((await record()).suspend_data).marks,

    /** The values that this session has set an element to, or any element. */
    writes: async (element) =>
      (await calls())
        .filter(({ name, texts }) => name === "SetValue" && (!element || texts[0] === element))
        .map(({ texts }) => texts[1]),

    /** From now on the LMS refuses these calls, and no others. */
    refuse: (...names) => page.evaluate((names) => (window.failing = names), names),

    /** From now on Moodle's saves arrive ("up"), fail ("refusing"), or are lost and reported as saved ("silent"). */
    setNetwork: (state) => page.evaluate((state) => (window.network = state), state),

    /** Launches the package again without loading the LMS's page again, and gives the lesson's frame. */
    async reenter() {
      await page.locator("iframe").evaluate((frame) => frame.replaceWith(frame.cloneNode()));
      return lesson();
    },

    /** Launches the package for a learner, and gives the lesson's frame. */
    async enter(student, options) {
      await open(student, options);
      return lesson();
    },

    /** As a teacher's reset, or a new attempt. */
    async reset(student) {
      await keepRecord();
      records.delete(`1/${student}`);
    },

    /** Closes the package, expects a well-formed session, and gives what the LMS keeps. */
    async leave() {
      await page.locator("iframe").evaluate((frame) => (frame.src = "about:blank"));
      await page.waitForFunction(() => window.calls.at(-1).name === "Finish");
      const heard = (await calls()).filter(({ refused }) => !refused);
      expect(heard.map(({ name }) => name).filter((name) => /Initialize|Finish/.test(name))).toEqual([
        "Initialize",
        "Finish",
      ]);
      expect(heard.filter(({ name, result }) => name === "SetValue" && result !== "true")).toEqual([]);
      const left = await record();
      expect(left?.suspend_data.length ?? 0).toBeLessThanOrEqual(MOST_SUSPEND_DATA);
      await keepRecord();
      return left;
    },
  };
}
