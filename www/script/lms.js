// The lesson's side of SCORM. The launcher, in scorm.js, holds the session with the LMS.
import { setNotice } from "./notices.js";
import { pieces } from "./outline.js";
import { changeProgress, isComplete, marks, progressChanged, standing } from "./progress.js";
import { moved, place } from "./router.js";
import { MARKS, fromText, toText } from "./stored-map.js";

/** A commit can be a blocking request, and a scroll passes many pieces. */
const SAVE_PLACE_EVERY_MS = 500;

/** @param {import("./scorm.js").Launcher} launcher */
export const reportToLms = (launcher) => {
  const tasks = pieces().flatMap(({ task }) => task ?? []);

  const grade = () => {
    // Pieces that were added since a record began must not lower its score, in this release or the ones between.
    const releases = new Set(pieces().map(({ since = 1 }) => Math.max(since, launcher.release())));
    const share = (/** @type {{ solved: number, graded: number }} */ { solved, graded }) => solved / graded || 0;
    const [best] = [...releases].map(standing).sort((one, other) => share(other) - share(one));
    // Homework with nothing to finish is complete once it is opened.
    return { ...best, complete: isComplete(launcher.release()) || tasks.length === 0 };
  };

  const save = () => {
    const lacking = fromText(MARKS, launcher.exchange(toText(MARKS, marks.values)));
    // A score that left out some of the LMS's marks would lower the grade. Adding them saves again.
    if (lacking) return changeProgress(() => marks.merge(lacking));
    const outcome = launcher.save(tasks, grade());
    for (const notice of ["failed", "unsaved", "absent", "preview"]) setNotice(`lms-${notice}`, notice === outcome);
  };

  /** @type {number | undefined} */
  let timer;
  const saveSoon = () => {
    timer ??= setTimeout(() => {
      timer = undefined;
      save();
    }, SAVE_PLACE_EVERY_MS);
  };

  moved.listen(() => {
    launcher.place = place();
    saveSoon();
  });
  // A frame that was hidden at launch has saved nothing yet, and gets its size when it is shown.
  addEventListener("resize", saveSoon);
  addEventListener("online", saveSoon);
  progressChanged.listen(save);
  save();
};
