// What a framed page tells its host: its height and the learner's progress. Never their notes.
/* global all, bridge, element, root */
/* exported progress, reportToHost */

/** The bit of a mark that means done, as in src/lesson/progress.rs. */
const DONE = 1;

/** @param {string} [leftOut] A selector for pieces that are not to count in the score. */
const progress = (leftOut) => {
  /** @type {Record<string, number>} */
  const marks = JSON.parse(bridge.marks("")).marks;
  const isDone = (/** @type {HTMLElement} */ task) => Boolean(marks[task.dataset.task ?? ""] & DONE);
  const isFinished = (/** @type {string} */ path) => all(path).length > 0 && all(path).every(isDone);
  const graded = all(`[data-graded]${leftOut ? `:not(${leftOut})` : ""}`);
  return {
    done: all("[data-task]").filter(isDone).map((task) => task.dataset.task),
    solved: graded.filter(isDone).length,
    graded: graded.length,
    // The parts' main path was the first release's, so whoever finished that has finished.
    complete: isFinished("[data-task][data-path]") || isFinished("[data-task][data-parts-path]"),
  };
};

/** A frame that fits its content has no top edge in view, so a new notice goes above the control last used. */
const keepNoticesInView = () => {
  const notices = element("notices");
  let controlTop = 0;
  /** @param {Event} event */
  const follow = ({ target }) => {
    if (target instanceof Element && !notices.contains(target)) controlTop = target.getBoundingClientRect().top + scrollY;
  };
  for (const name of ["click", "input"]) document.addEventListener(name, follow, true);
  new ResizeObserver(() => {
    if (controlTop === 0 || root.scrollHeight > innerHeight + notices.offsetHeight) return;
    Object.assign(notices.style, { position: "absolute", insetInline: 0, top: `${Math.max(0, controlTop - notices.offsetHeight)}px` });
  }).observe(notices);
};

const reportToHost = () => {
  if (root.dataset.embed) keepNoticesInView();
  let lastProgress = "";
  const tellProgress = () => {
    // The one file may be showing its other page.
    if (!bridge.marks || !document.querySelector("#lesson-data")) return;
    const now = progress();
    if (lastProgress === (lastProgress = JSON.stringify(now))) return;
    parent.postMessage({ type: "cache-lesson:progress", progress: now }, "*");
  };
  const tellHeight = () => {
    // The whole lesson keeps its own scrolling, which its contents button needs.
    if (!root.dataset.embed || document.fullscreenElement) return;
    const height = Math.ceil(root.getBoundingClientRect().height);
    const canvas = { subject: "lti.frameResize", height };
    const h5p = { context: "h5p", action: "resize", scrollHeight: height };
    for (const message of [{ type: "cache-lesson:height", height }, canvas, JSON.stringify(canvas), h5p]) {
      parent.postMessage(message, "*");
    }
  };
  new ResizeObserver(tellHeight).observe(root);
  bridge.addEventListener("marks", tellProgress);
  addEventListener("message", (event) => {
    if (event.source !== parent || event.data?.type !== "cache-lesson:hello") return;
    lastProgress = "";
    tellHeight();
    tellProgress();
  });
};
