// Runs the checker in short slices, so the page stays responsive without a Web Worker.
import { loadWasm, noteFailure } from "./download.js";
import { inSlices, once } from "./tasks.js";

/** @typedef {{ scenario: string, titles: string, edit: string, inBackground: boolean }} Request As in src/host/search.rs. */

const WORK_BETWEEN_CLOCK_READS = 10_000;

const loadModule = once(() =>
  loadWasm("search").catch((error) => {
    noteFailure();
    throw error;
  }),
);

/** @type {Promise<unknown>[]} One large and one small search run at a time, so that two caps cover them all. */
const lastSearches = [Promise.resolve(), Promise.resolve()];

/**
 * @param {Request} request
 * @param {(states: number) => boolean} onProgress It stops the search by returning false.
 * @returns {Promise<string>} The verdicts, as JSON.
 */
export const search = ({ scenario, titles, edit, inBackground }, onProgress) => {
  const queue = Number(inBackground);
  const verdicts = lastSearches[queue].then(loadModule).then(async (wasm) => {
    const running = wasm.Search.begin(scenario, inBackground);
    try {
      await inSlices(
        () => running.advance(WORK_BETWEEN_CLOCK_READS),
        () => onProgress(running.states()),
      );
      return running.verdicts(titles, edit);
    } finally {
      running.free();
    }
  });
  lastSearches[queue] = verdicts.catch(() => {});
  return verdicts;
};
