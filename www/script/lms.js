// The lesson's side of SCORM. The launcher, in scorm.js, holds the session with the LMS.
import { setNotice } from "./notices.js";
import { pieces } from "./outline.js";
import { changeProgress, marks, progressChanged, standing } from "./progress.js";
import { moved, place } from "./router.js";
import { MARKS, fromText, toText } from "./stored-map.js";

/** A commit can be a blocking request, and a scroll passes many pieces. */
const SAVE_PLACE_EVERY_MS = 500;

/** @param {import("./scorm.js").Launcher} launcher */
export const reportToLms = (launcher) => {
  const tasks = pieces().flatMap(({ task }) => task ?? []);

  const grade = () => {
    const [now, then] = [standing(), standing(pieces().filter(({ added }) => !added))];
    // Pieces that were added since a record began must not lower its score.
    const best = launcher.isFromFirstRelease() && then.solved * now.graded > now.solved * then.graded ? then : now;
    // Homework with nothing to finish is complete once it is opened.
    return { ...best, complete: now.complete || tasks.length === 0 };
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
