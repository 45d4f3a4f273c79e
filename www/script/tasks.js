// Small tools for work that happens later.

/**
 * Remembers a success, and tries again after a failure.
 * @template T
 * @param {() => Promise<T>} load
 */
export const once = (load) => {
  /** @type {Promise<T> | undefined} */
  let loading;
  return () =>
    (loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    }));
};

/** One kind of change that a module reports to others. */
export const emitter = () => {
  /** @type {(() => void)[]} */
  const listeners = [];
  return {
    /** @param {() => void} listener */
    listen: (listener) => void listeners.push(listener),
    emit: () => listeners.forEach((listener) => listener()),
  };
};
