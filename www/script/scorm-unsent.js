// Keeps marks in the browser until a later launch reads them back from the LMS.

/** @param {string} key */
const markStore = (key) => {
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

/**
 * An attempt's name is held only by the LMS's record, so a reset, a new attempt and another unit each miss this key.
 * @type {(lesson: string, learner: string, attempt: string) => ReturnType<typeof markStore>}
 */
export const unsentStore = (lesson, learner, attempt) =>
  markStore(`cache-lesson:unsent:1:${lesson}:${learner}:${attempt}`);

/**
 * The first release kept all of a learner's marks here, and promised to send those that the LMS had refused.
 * @type {(lesson: string, learner: string) => ReturnType<typeof markStore>}
 */
export const firstReleaseStore = (lesson, learner) => markStore(`cache-lesson:marks:${lesson}:${learner}`);
