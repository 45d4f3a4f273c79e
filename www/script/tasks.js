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

const SLICE_MILLISECONDS = 12;
const MILLISECONDS_BETWEEN_REPORTS = 100;

// A timer would be slowed to once a second in a hidden tab.
export const letPageWork = () =>
  new Promise((resume) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = resume;
    channel.port2.postMessage(0);
  });

/**
 * Does long work in short slices, so that the page stays responsive without a Web Worker.
 * @param {() => boolean} advance It does a little, and returns true at the end.
 * @param {() => boolean} report It hears of progress, and stops the work by returning false.
 */
export const inSlices = async (advance, report) => {
  let [paused, reported] = [performance.now(), -Infinity];
  while (!advance()) {
    if (performance.now() - paused < SLICE_MILLISECONDS) continue;
    if (paused - reported >= MILLISECONDS_BETWEEN_REPORTS) {
      reported = paused;
      if (!report()) return;
    }
    await letPageWork();
    paused = performance.now();
  }
};

/** @type {(element: Element, act: () => void) => () => void} It returns a function that cancels. */
export const onceInView = (element, act) => {
  const watcher = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    watcher.disconnect();
    act();
  });
  watcher.observe(element);
  return () => watcher.disconnect();
};
