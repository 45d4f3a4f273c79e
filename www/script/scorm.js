// The SCORM 1.2 launcher: keeps the LMS's record in step with the lesson, which it shows in a frame.
/* global commit, connect, disconnect, getValue, unsentStore */

/** @typedef {Map<string, number>} Marks Bits that are only ever set, by piece. */
/** @typedef {{ solved: number, graded: number, complete: boolean }} Standing */
/** @typedef {"saved" | "failed" | "unsaved" | "absent" | "preview"} Outcome All but the first name a notice. */

/**
 * @typedef {object} Launcher
 * @property {string} learner Keeps this learner's notes apart from others' in the same browser.
 * @property {string} place The fragment to resume at.
 * @property {(marks: string) => string} exchange Takes the page's marks, and gives those that it lacks, if any.
 * @property {() => boolean} isFromFirstRelease Whether the record was, after an `exchange`.
 * @property {(pieces: string[], standing: Standing) => Outcome} save Sends what has changed, after an `exchange`.
 */

const MOST_SUSPEND_DATA = 4096;
const MOST_LOCATION = 255;
const MOST_MARK = 255;
/** Starts the name that is given to an attempt from the first release, which named none. */
const FIRST_RELEASE = "1-";

const lessonFrame = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));

const randomName = () => crypto.getRandomValues(new Uint32Array(2)).reduce((name, part) => name + part.toString(36), "");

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
 * Reads marks as src/lesson/progress.rs does. Undefined if they are damaged or from a newer release.
 * @type {(text: string | undefined) => { marks: Marks, attempt?: string } | undefined}
 */
const readRecord = (text) => {
  if (text === "") return { marks: new Map() };
  try {
    const { format, marks, attempt } = JSON.parse(text ?? "");
    const areBits = Object.values(marks).every((bits) => Number.isInteger(bits) && bits >= 0 && bits <= MOST_MARK);
    if (format !== 1 || !areBits) return undefined;
    return { marks: new Map(Object.entries(marks)), attempt: typeof attempt === "string" ? attempt : undefined };
  } catch {
    return undefined;
  }
};

/** @type {(standing: Standing, completed: boolean) => Record<string, string>} */
const gradeValues = ({ solved, graded }, completed) => ({
  // Open edX publishes the score when the status changes, so the score goes first.
  ...(graded > 0 && {
    "cmi.core.score.min": "0",
    "cmi.core.score.max": "100",
    "cmi.core.score.raw": String(Math.round((100 * solved) / graded)),
  }),
  "cmi.core.lesson_status": completed ? "completed" : "incomplete",
});

let wasShown = false;
/** In pop-up mode, Open edX also runs a copy in a frame that it never shows. That copy must write nothing. */
const hasBeenShown = () => (wasShown ||= window.frameElement?.getClientRects().length !== 0);

/** @param {boolean} connected */
const launch = (connected) => {
  const student = getValue("cmi.core.student_id");
  const previewing = ["browse", "review"].includes(getValue("cmi.core.lesson_mode") ?? "") || getValue("cmi.core.credit") === "no-credit";
  const counts = connected && !previewing;
  const newAttempt = randomName();
  let completed = ["completed", "passed"].includes(getValue("cmi.core.lesson_status") ?? "");

  /** @type {Marks} Every mark of this visit. They are here so that they outlive the page in the frame. */
  let marks = new Map();
  /** @type {ReturnType<typeof readRecord>} What the LMS last showed, which includes what it failed to commit. */
  let record;
  /** @type {ReturnType<typeof readRecord>} What the LMS is known to have stored. */
  let stored;
  let storedGrade = "";
  let storedPlace = getValue("cmi.core.lesson_location")?.match(/^#[\w/-]*$/)?.[0] ?? "";

  // Unless the LMS knows both names, a later launch could not tell whose marks they are.
  const unsent = () =>
    counts && student && stored?.attempt ? unsentStore(lessonFrame.dataset.lesson ?? "", session.learner, stored.attempt) : undefined;
  const unsentMarks = () => readRecord(unsent()?.read())?.marks;

  const attemptName = () => record?.attempt ?? stored?.attempt ?? (stored?.marks.size ? FIRST_RELEASE : "") + newAttempt;
  const shortPlace = () => (session.place.length > MOST_LOCATION ? session.place.split("/")[0] : session.place);

  /** @param {Record<string, string>} values */
  const commitWithPlace = (values) => {
    const place = shortPlace();
    const taken = commit(place === storedPlace ? values : { ...values, "cmi.core.lesson_location": place });
    if (taken) storedPlace = place;
    return taken;
  };

  /** @type {(due: Marks) => Outcome} */
  const keepUnsent = (due) => {
    const text = recordText(united(unsentMarks(), beyond(due, stored?.marks ?? new Map())));
    return unsent()?.keep(text) ? "failed" : "unsaved";
  };

  /** @type {Launcher} */
  const session = {
    learner: student ? `lms-${student}` : `visit-${randomName()}`,
    place: storedPlace,
    isFromFirstRelease: () => attemptName().startsWith(FIRST_RELEASE),

    exchange(text) {
      const pages = readRecord(text)?.marks ?? new Map();
      record = readRecord(getValue("cmi.suspend_data"));
      stored ??= record;
      marks = united(marks, record?.marks, unsentMarks(), pages);
      const lacking = beyond(marks, pages);
      return lacking.size > 0 ? recordText(lacking) : "";
    },

    save(pieces, standing) {
      if (!counts) return connected ? "preview" : "absent";
      if (!hasBeenShown()) return "saved";
      // Ids that only an import brought stay out, or they could fill the record.
      const held = united(stored?.marks, record?.marks);
      const due = new Map([...marks].filter(([id]) => pieces.includes(id) || held.has(id)));
      const attempt = attemptName();
      const text = recordText(due, attempt);
      if (text.length > MOST_SUSPEND_DATA) return "unsaved";
      // Saving now would overwrite progress that was never seen.
      if (!record) return keepUnsent(due);

      completed ||= standing.complete;
      const values = { "cmi.suspend_data": text, ...gradeValues(standing, completed) };
      const grade = JSON.stringify(values);
      if (grade === storedGrade) {
        if (shortPlace() !== storedPlace) commitWithPlace({});
        return "saved";
      }
      // Each launch sends the grade once, since the last visit may have ended between its marks and its score.
      if (!commitWithPlace(values)) return keepUnsent(due);
      [stored, storedGrade] = [{ marks: due, attempt }, grade];
      unsent()?.forget();
      return "saved";
    },
  };

  addEventListener("pagehide", () => {
    if (counts && wasShown) commitWithPlace({});
    disconnect();
  });

  Object.assign(window, { cacheLessonLauncher: session });
  document.getElementById("lms-waiting")?.setAttribute("hidden", "");
  lessonFrame.src = `index.html${session.place}`;
};

connect().then(launch);
