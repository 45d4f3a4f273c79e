// The SCORM 1.2 launcher: keeps the LMS's record in step with the lesson, which it shows in a frame.
import { commit, connect, disconnect, getValue, keptWithApi } from "./scorm-api.js";
import { firstReleaseStore, unsentStore } from "./scorm-unsent.js";
import { MARKS } from "./stored-map.js";

/** @typedef {Map<string, number>} Marks Bits that are only ever set, by piece. */
/** @typedef {{ marks: Marks, attempt?: string, isBlank?: boolean }} LmsRecord Blank if nothing was ever saved. */
/** @typedef {{ text: string, score?: number, completed: boolean }} Grade The text is the record's. */
/** @typedef {{ solved: number, graded: number, complete: boolean }} Standing */
/** @typedef {"saved" | "failed" | "unsaved" | "absent" | "preview"} Outcome All but the first name a notice. */

/**
 * @typedef {object} Launcher
 * @property {string} learner Keeps this learner's notes apart from others' in the same browser.
 * @property {string} attempt Keeps this attempt's drafts apart from others' in the same tab.
 * @property {string} place The fragment to resume at.
 * @property {(marks: string) => string} exchange Takes the page's marks, and gives those that it lacks, if any.
 * @property {() => number} release The release that began the attempt, after an `exchange`.
 * @property {(pieces: string[], standing: Standing) => Outcome} save Sends what has changed, after an `exchange`.
 */

/**
 * @typedef {object} Delivery What is known of an attempt's saves. Only a new load of the LMS's page proves that one arrived.
 * @property {Marks} proven The marks that the LMS's page was loaded with.
 * @property {boolean} isNameProven Whether it was loaded with the attempt's name.
 * @property {Grade} [sent] The last grade that was committed, with any result.
 * @property {boolean} failed Whether that commit failed.
 * @property {boolean} tookName Whether the LMS has accepted the attempt's name.
 * @property {boolean} tookCompletion Whether the LMS has accepted the status `completed`.
 */

const [RECORD, SCORE, STATUS, PLACE] = [
  "cmi.suspend_data",
  "cmi.core.score.raw",
  "cmi.core.lesson_status",
  "cmi.core.lesson_location",
];
const MOST_SUSPEND_DATA = 4096;
const MOST_LOCATION = 255;

/** Starts the name that is given to an attempt from the first release, which named none. */
const FIRST_RELEASE = "1-";
/** Starts the name of a new attempt. The second release gave its names no such start. */
const THIS_RELEASE = "3-";

const lessonFrame = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));
const lessonId = lessonFrame.dataset.lesson ?? "";

const randomName = () =>
  crypto.getRandomValues(new Uint32Array(2)).reduce((name, part) => name + part.toString(36), "");

/** @type {(...sets: (Marks | undefined)[]) => Marks} */
const united = (...sets) => {
  const union = new Map();
  for (const [id, bits] of sets.flatMap((marks) => [...(marks ?? [])])) union.set(id, union.get(id) | bits);
  return union;
};

/** @type {(marks: Marks, others: Marks) => Marks} */
const beyond = (marks, others) => new Map([...marks].filter(([id, bits]) => bits & ~(others.get(id) ?? 0)));

/** @type {(marks: Marks, attempt?: string) => string} */
const recordText = (marks, attempt) => JSON.stringify({ format: 1, marks: Object.fromEntries(marks), attempt });

/**
 * Undefined if the record is damaged or from a newer release.
 * @type {(text: string | undefined) => LmsRecord | undefined}
 */
const readRecord = (text) => {
  if (text === "") return { marks: new Map(), isBlank: true };
  try {
    const { format, marks, attempt } = JSON.parse(text ?? "");
    const areBits = Object.values(marks).every(MARKS.isValid);
    if (format !== 1 || !areBits) return undefined;
    return { marks: new Map(Object.entries(marks)), attempt: typeof attempt === "string" ? attempt : undefined };
  } catch {
    return undefined;
  }
};

/** @type {(store?: { read: () => string }) => Marks} */
const marksIn = (store) => readRecord(store?.read())?.marks ?? new Map();

const isCompleted = () => ["completed", "passed"].includes(getValue(STATUS) ?? "");

/**
 * Names the record's attempt if it has no name, and drops from the browser what the record proves to have arrived.
 * @param {LmsRecord} record
 * @param {string} [learner] Left out if the browser must neither give nor keep marks.
 */
const openAttempt = (record, learner) => {
  const oldStore = learner ? firstReleaseStore(lessonId, learner) : undefined;
  // Only the first release saved records with no name. A reset leaves a blank one, which is owed nothing.
  const owed = record.attempt || record.isBlank ? new Map() : marksIn(oldStore);
  const name = record.attempt ?? (record.marks.size + owed.size > 0 ? FIRST_RELEASE : THIS_RELEASE) + randomName();
  const unsent = learner ? unsentStore(lessonId, learner, name) : undefined;

  /** @type {Delivery} */
  const delivery = keptWithApi(name, () => {
    const isNamed = record.attempt !== undefined;
    for (const store of isNamed ? [unsent, name.startsWith(FIRST_RELEASE) ? oldStore : undefined] : []) {
      const kept = readRecord(store?.read());
      if (kept && beyond(kept.marks, record.marks).size === 0) store?.forget();
    }
    return {
      proven: record.marks,
      isNameProven: isNamed,
      failed: false,
      tookName: isNamed,
      tookCompletion: isCompleted(),
    };
  });
  return { name, owed, unsent, delivery };
};

/**
 * Moodle sends only what differs from the last commit, even one that was lost. So to send a score or a status again,
 * these values must be committed first. They never give more than was earned, nor take back an accepted completion.
 * @type {(grade: Grade, delivery: Delivery) => Record<string, string>}
 */
const stepBack = ({ score, completed }, { sent, failed, tookCompletion }) => {
  // A completed attempt may only reopen for review, so its score must arrive with its status.
  const completing = completed && !tookCompletion;
  return {
    ...((failed || completing) && score && score === sent?.score && { [SCORE]: String(score - 1) }),
    ...(completing && sent?.completed && { [STATUS]: "incomplete" }),
  };
};

/** @type {(grade: Grade) => Record<string, string>} */
const gradeValues = ({ text, score, completed }) => ({
  [RECORD]: text,
  // Open edX publishes the score when the status changes, so the score goes first.
  ...(score !== undefined && { "cmi.core.score.min": "0", "cmi.core.score.max": "100", [SCORE]: String(score) }),
  [STATUS]: completed ? "completed" : "incomplete",
});

let wasShown = false;
/** In pop-up mode, Open edX also runs a copy in a frame that it never shows. That copy must write nothing. */
const hasBeenShown = () => (wasShown ||= window.frameElement?.getClientRects().length !== 0);

/** @param {boolean} connected */
const launch = (connected) => {
  const student = getValue("cmi.core.student_id");
  const previewing =
    ["browse", "review"].includes(getValue("cmi.core.lesson_mode") ?? "") ||
    getValue("cmi.core.credit") === "no-credit";
  const counts = connected && !previewing;
  const visit = randomName();
  const learner = student ? `lms-${student}` : `visit-${visit}`;
  let completed = isCompleted();

  /** @type {Marks} Every mark of this visit. They are here so that they outlive the page in the frame. */
  let marks = new Map();
  /** @type {Marks} Those that have been in the record, or were meant for it. */
  let held = new Map();
  /** @type {LmsRecord | undefined} What the LMS last showed, which includes what it failed to commit. */
  let record;
  /** @type {ReturnType<typeof openAttempt> | undefined} Set once the record has been read. */
  let attempt;
  /** @type {Grade | undefined} What the LMS should hold, unless its record must be left alone. */
  let grade;
  let takenGrade = "";
  let takenPlace = getValue(PLACE)?.match(/^#[\w/-]*$/)?.[0] ?? "";

  const readLms = () => {
    record = readRecord(getValue(RECORD));
    if (record && (!attempt || (record.attempt ?? attempt.name) !== attempt.name)) {
      attempt = openAttempt(record, counts && student ? learner : undefined);
    }
    held = united(held, record?.marks, marksIn(attempt?.unsent));
    marks = united(marks, held, attempt?.owed);
  };

  const shortPlace = () => (session.place.length > MOST_LOCATION ? session.place.split("/")[0] : session.place);

  /** @param {Record<string, string>} values */
  const commitWithPlace = (values) => {
    const place = shortPlace();
    const taken = commit(place === takenPlace ? values : { ...values, [PLACE]: place });
    if (taken) takenPlace = place;
    return taken;
  };

  /**
   * A space at the end makes the same record differ, so that Moodle sends it again.
   * @type {(text: string) => string}
   */
  const renewed = (text) => (text === getValue(RECORD) ? `${text} `.slice(0, MOST_SUSPEND_DATA) : text);

  /** @type {(due: Grade, delivery: Delivery) => void} */
  const commitGrade = (due, delivery) => {
    const first = stepBack(due, delivery);
    if (Object.keys(first).length > 0) commit(first);
    const taken = commitWithPlace(gradeValues(delivery.failed ? { ...due, text: renewed(due.text) } : due));
    Object.assign(delivery, { sent: due, failed: !taken });
    delivery.tookName ||= taken;
    delivery.tookCompletion ||= taken && due.completed;
    takenGrade = taken ? JSON.stringify(due) : "";
  };

  /** The browser's marks can be found only by the attempt's name, so it goes with each commit until it is proven. */
  const commitPlace = () => {
    const needsName = !attempt?.delivery.isNameProven && marksIn(attempt?.unsent).size > 0;
    commitWithPlace(grade && needsName ? { [RECORD]: renewed(grade.text) } : {});
  };

  /** @type {(due: Marks) => Outcome} The outcome if the LMS has not taken them. */
  const keepUnsent = (due) =>
    attempt?.delivery.tookName && attempt.unsent?.keep(recordText(due)) ? "failed" : "unsaved";

  readLms();

  /** @type {Launcher} */
  const session = {
    learner,
    // A preview's marks end with the visit, so its drafts must too.
    attempt: (counts && attempt?.name) || visit,
    place: takenPlace,
    release: () => Number(/^(\d+)-/.exec(attempt?.name ?? THIS_RELEASE)?.[1] ?? 2),

    exchange(text) {
      const pages = readRecord(text)?.marks ?? new Map();
      readLms();
      marks = united(marks, pages);
      const lacking = beyond(marks, pages);
      return lacking.size > 0 ? recordText(lacking) : "";
    },

    save(pieces, { solved, graded, complete }) {
      if (!counts) return connected ? "preview" : "absent";
      if (!hasBeenShown()) return "saved";
      grade = undefined;
      // Ids that only an import brought stay out, or they could fill the record.
      const due = new Map([...marks].filter(([id]) => pieces.includes(id) || held.has(id)));
      const text = recordText(due, attempt?.name);
      if (text.length > MOST_SUSPEND_DATA) return "unsaved";
      // Saving now would overwrite progress that was never seen.
      if (!record || !attempt) return keepUnsent(due);

      completed ||= complete;
      grade = { text, score: graded > 0 ? Math.round((100 * solved) / graded) : undefined, completed };
      if (JSON.stringify(grade) === takenGrade) {
        if (shortPlace() !== takenPlace) commitPlace();
        return "saved";
      }
      // Each launch sends the grade once, since the last visit may have ended between its marks and its score.
      commitGrade(grade, attempt.delivery);
      if (attempt.delivery.failed) return keepUnsent(due);
      // An LMS can report success for a save that never arrives.
      if (beyond(due, attempt.delivery.proven).size > 0) keepUnsent(due);
      return "saved";
    },
  };

  addEventListener("pagehide", () => {
    if (grade && attempt?.delivery.failed) commitGrade(grade, attempt.delivery);
    else if (counts && wasShown) commitPlace();
    disconnect();
  });

  Object.assign(window, { cacheLessonLauncher: session });
  document.getElementById("lms-waiting")?.setAttribute("hidden", "");
  lessonFrame.src = `index.html${session.place}`;
};

document.getElementById("not-started")?.remove();
connect().then(launch);
