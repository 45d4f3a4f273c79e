// Runs the checker in short slices, so the page stays responsive without a Web Worker.
/* global instantiate, lessonText, once */
/* exported search */

const SLICE_MILLISECONDS = 12;
const WORK_BETWEEN_CLOCK_READS = 10_000;
const MILLISECONDS_BETWEEN_REPORTS = 100;

const searchModule = once(async () => ({ wasm: await instantiate("search"), words: JSON.parse(lessonText()).words }));

// A timer would be slowed to once a second in a hidden tab.
const letPageWork = () =>
  new Promise((resume) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = resume;
    channel.port2.postMessage(0);
  });

/** @type {Promise<unknown>[]} One large and one small search run at a time, so that two caps cover them all. */
const lastSearches = [Promise.resolve(), Promise.resolve()];

/**
 * @param {string} scenario
 * @param {(states: number) => boolean} wanted Hears of progress, and stops the search by returning false.
 * @param {boolean} beside Whether it is a small one.
 * @returns {Promise<string>} The verdicts, as JSON.
 */
const search = (scenario, wanted, beside = false) => {
  const verdicts = lastSearches[Number(beside)].then(searchModule).then(async ({ wasm, words }) => {
    const running = wasm.Search.begin(scenario, beside);
    try {
      let [paused, reported] = [performance.now(), -Infinity];
      while (!running.advance(WORK_BETWEEN_CLOCK_READS)) {
        if (performance.now() - paused < SLICE_MILLISECONDS) continue;
        if (paused - reported >= MILLISECONDS_BETWEEN_REPORTS) {
          reported = paused;
          if (!wanted(running.states())) break;
        }
        await letPageWork();
        paused = performance.now();
      }
      return running.verdicts(words["sample.titles"], words["sample.edit"]);
    } finally {
      running.free();
    }
  });
  lastSearches[Number(beside)] = verdicts.catch(() => {});
  return verdicts;
};
