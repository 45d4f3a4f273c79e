// What a framed page tells its host: its height and the learner's progress. It never tells their notes.
import { isEmbed, isStill, root } from "./page.js";
import { progressChanged, standing } from "./progress.js";

export const reportToHost = () => {
  let lastProgress = "";
  const tellProgress = () => {
    const progress = standing();
    if (isStill() || lastProgress === JSON.stringify(progress)) return;
    lastProgress = JSON.stringify(progress);
    parent.postMessage({ type: "cache-lesson:progress", progress }, "*");
  };
  const tellHeight = () => {
    // The whole lesson keeps its own scrolling, which its contents button needs.
    if (!isEmbed || document.fullscreenElement) return;
    const height = Math.ceil(root.getBoundingClientRect().height);
    const canvas = { subject: "lti.frameResize", height };
    const h5p = { context: "h5p", action: "resize", scrollHeight: height };
    for (const message of [{ type: "cache-lesson:height", height }, canvas, JSON.stringify(canvas), h5p]) {
      parent.postMessage(message, "*");
    }
  };
  new ResizeObserver(tellHeight).observe(root);
  progressChanged.listen(tellProgress);
  tellProgress();
  addEventListener("message", (event) => {
    if (event.source !== parent || event.data?.type !== "cache-lesson:hello") return;
    lastProgress = "";
    tellHeight();
    tellProgress();
  });
};
