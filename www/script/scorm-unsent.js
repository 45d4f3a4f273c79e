// Keeps in the browser the marks that the LMS refused, until it takes them.
/* exported unsentStore */

/**
 * An attempt's name is held only by the LMS's record, so a reset, a new attempt and another unit each miss this key.
 * @param {string} lesson
 * @param {string} learner
 * @param {string} attempt
 */
const unsentStore = (lesson, learner, attempt) => {
  const key = ["cache-lesson:unsent:1", lesson, learner, attempt].join(":");

  /** @type {<T>(use: (storage: Storage) => T) => T | undefined} Undefined where storage is blocked or full. */
  const withStorage = (use) => {
    try {
      return use(localStorage);
    } catch {
      return undefined;
    }
  };

  return {
    read: () => withStorage((storage) => storage.getItem(key)) ?? "",
    forget: () => withStorage((storage) => storage.removeItem(key)),

    /** @param {string} text */
    keep(text) {
      withStorage((storage) => storage.setItem(key, text));
      return this.read() === text;
    },
  };
};
