// In a SCORM package, the page around this one holds the session with the LMS.

/** @type {import("./scorm.js").Launcher | undefined} */
export const launcher = (() => {
  try {
    return /** @type {any} */ (parent).cacheLessonLauncher;
  } catch {
    return undefined;
  }
})();
