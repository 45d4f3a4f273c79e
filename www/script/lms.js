// The lesson's side of SCORM. The launcher, in scorm.js, holds the session with the LMS.
/* global all, bridge, element, place, progress, root */
/* exported reportToLms */

/** A commit can be a blocking request, and a scroll passes many pieces. */
const SAVE_PLACE_EVERY_MS = 500;

/** @type {Outcome[]} */
const LMS_NOTICES = ["failed", "unsaved", "absent", "preview"];

/** @type {Launcher | undefined} */
const launcher = (() => {
  try {
    return /** @type {any} */ (parent).cacheLessonLauncher;
  } catch {
    return undefined;
  }
})();

if (launcher) Object.assign(root.dataset, { learner: launcher.learner, attempt: launcher.attempt });

const reportToLms = () => {
  if (!launcher) return;
  const pieces = all("[data-task]").map((task) => task.dataset.task ?? "");
  // Homework with nothing to finish is complete once it is opened.
  const standing = () => {
    const [now, then] = [progress(), progress("[data-added]")];
    // Pieces that were added since a record began must not lower its score.
    const best = launcher.isFromFirstRelease() && then.solved * now.graded > now.solved * then.graded ? then : now;
    return { ...best, complete: now.complete || pieces.length === 0 };
  };

  const save = () => {
    const lacking = launcher.exchange(bridge.marks(""));
    // A score that left out some of the LMS's marks would lower the grade.
    const inStep = !lacking || bridge.addMarks(lacking);
    const outcome = inStep ? launcher.save(pieces, standing()) : "unsaved";
    for (const notice of LMS_NOTICES) element(`lms-${notice}`).hidden = notice !== outcome;
  };

  /** @type {number | undefined} */
  let timer;
  const saveSoon = () => {
    timer ??= setTimeout(() => {
      timer = undefined;
      save();
    }, SAVE_PLACE_EVERY_MS);
  };

  bridge.addEventListener("place", () => {
    launcher.place = place();
    saveSoon();
  });
  // A frame that was hidden at launch has saved nothing yet, and gets its size when it is shown.
  addEventListener("resize", saveSoon);
  addEventListener("online", saveSoon);
  bridge.addEventListener("marks", save);
  save();
};
