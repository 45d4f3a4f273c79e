// Checks a learner's code. The code runs only inside the interpreter's wasm, which can reach nothing of the page.
import { loadLesson, loadWasm, noteFailure } from "./download.js";
import { inSlices, once } from "./tasks.js";

export const loadInterpreter = once(async () => {
  try {
    const [wasm, lesson] = await Promise.all([loadWasm("interpreter"), loadLesson()]);
    wasm.start(lesson);
    return wasm;
  } catch (error) {
    noteFailure();
    throw error;
  }
});

/** @type {Promise<unknown>} One check runs at a time, so that one cap on memory covers them all. */
let lastCheck = Promise.resolve();

/**
 * @param {string} request JSON, as in src/exercise/summary.rs.
 * @param {(done: number, trials: number, states: number) => boolean} onProgress It stops the check by returning false.
 * @returns {Promise<string>}
 */
export const checkCode = (request, onProgress) => {
  const result = lastCheck.then(loadInterpreter).then(async (wasm) => {
    const check = new wasm.CodeCheck(request);
    await inSlices(
      () => check.advance(),
      () => onProgress(.../** @type {[number, number, number]} */ (check.progress())),
    );
    return check.finish();
  });
  lastCheck = result.catch(() => {});
  return result;
};
