// The owner of the learner's marks and notes. It works before the wasm has come.
import { collectingDrafts, drafts } from "./drafts.js";
import { launcher } from "./launcher.js";
import { setNotice } from "./notices.js";
import { excerptNames, outline, pieces } from "./outline.js";
import { settings } from "./page.js";
import { MARKS, NOTES, StoredMap, fromText, toText } from "./stored-map.js";
import { emitter } from "./tasks.js";

/** The bit of a mark that means done, as in src/lesson/progress.rs. */
const DONE = 1;

const learner = launcher?.learner ?? "";
export const marks = new StoredMap(MARKS, `cache-lesson:marks:${settings.lesson}:${learner}`);
export const notes = new StoredMap(NOTES, `cache-lesson:notes:${settings.lesson}:${learner}`);
/** @type {StoredMap<any>[]} Inside an LMS the marks are the LMS's alone. A copy here would bring a grade back after a reset. */
const keptHere = launcher ? [notes] : [marks, notes];

export const progressChanged = emitter();
export const trouble = () => marks.trouble ?? notes.trouble;

/** @param {string | undefined} id */
export const isDone = (id) => Boolean((marks.values.get(id ?? "") ?? 0) & DONE);

/**
 * Makes a change and saves it. The learner is told that nothing is being saved when they first do something worth saving.
 * @param {() => void} edit
 */
export const changeProgress = (edit = () => {}) => {
  const wasTold = keptHere.map((stored) => stored.hasUnsaved);
  edit();
  keptHere.forEach((stored, index) => {
    // Nobody could find what is stored under a name that lasts for one visit.
    if (learner.startsWith("visit-")) stored.trouble = "nameless";
    else stored.sync();
    if (!stored.trouble || !stored.hasUnsaved || wasTold[index]) return;
    const notice = setNotice(`saved-${stored.trouble}`);
    if (!pieces().some(({ kind }) => kind === "notes")) notice?.querySelector("[data-export]")?.remove();
  });
  for (const each of trouble() ? [] : ["blocked", "unreadable"]) setNotice(`saved-${each}`, false);
  progressChanged.emit();
};

/** @type {(id: string, bits: number) => void} */
export const mark = (id, bits) => changeProgress(() => marks.merge(new Map([[id, bits]])));

export const eraseProgress = () => changeProgress(() => keptHere.forEach((stored) => stored.erase()));

/** @param {StoredMap<any>} stored What storage would not take goes on to the tab's next page, with the state that it started from. */
const carryUnsaved = (stored) => {
  const { format } = stored;
  const [unsaved, base] = (JSON.parse(drafts()[format.name] ?? "null") ?? []).map((/** @type {string} */ text) =>
    fromText(format, text),
  );
  if (unsaved && base) changeProgress(() => stored.merge(unsaved, base));
  collectingDrafts.listen(() => {
    drafts()[format.name] = JSON.stringify(
      stored.hasUnsaved ? [toText(format, stored.values), toText(format, stored.seen)] : null,
    );
  });
};

export const startProgress = () => {
  changeProgress();
  keptHere.forEach(carryUnsaved);
  addEventListener("storage", () => changeProgress());
};

/**
 * Whether the main path is done. Whoever finished the main path of an earlier release has finished too.
 * @param {number} began The release in which the learner began. Outside an LMS that is not known.
 */
export const isComplete = (began = 1) => {
  /** @param {"path" | "partsPath" | "earlierPath"} name */
  const isFinished = (name) => {
    const path = pieces().filter((piece) => piece.task && piece[name]);
    return path.length > 0 && path.every(({ task }) => isDone(task));
  };
  const earlierList = new Map(Object.entries(outline().earlierLists)).get(String(excerptNames)) ?? [];
  const hasFinishedList = earlierList.length > 0 && earlierList.every(isDone);
  return (
    isFinished("path") || (began <= 2 && (isFinished("partsPath") || isFinished("earlierPath") || hasFinishedList))
  );
};

/** @param {number} release Later pieces are left out of the score. */
export const standing = (release = Infinity) => {
  const graded = pieces().filter((piece) => piece.graded && (piece.since ?? 1) <= release);
  return {
    done: pieces()
      .map(({ task }) => task)
      .filter(isDone),
    solved: graded.filter(({ task }) => isDone(task)).length,
    graded: graded.length,
    complete: isComplete(),
  };
};
