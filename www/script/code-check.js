// Checks a learner's code. The code runs only inside the interpreter's wasm, which can reach nothing of the page.
import { download, loadLesson, loadWasm, noteFailure } from "./download.js";
import { root } from "./page.js";
import { inSlices, once } from "./tasks.js";

/** Very deep data can fill the browser's own stack before the interpreter reaches its limit. */
const CRASHES = new Map([
  ["RangeError", "code.recursion"],
  ["InternalError", "code.recursion"],
  ["RuntimeError", "code.memory"],
]);
let crashes = 0;

const loadCopy = async () => {
  try {
    const [wasm, lesson, own] = await Promise.all([
      loadWasm("interpreter", crashes ? `#${crashes}` : ""),
      loadLesson(),
      download(`interpreter.${root.lang}.json`).then((response) => response.text()),
    ]);
    if (!JSON.parse(own).exercises) throw new Error("The interpreter's file is some other file.");
    wasm.start(JSON.stringify(lesson), own);
    return wasm;
  } catch (error) {
    noteFailure();
    throw error;
  }
};

export let loadInterpreter = once(loadCopy);

/** @type {Promise<unknown>} One check runs at a time, so that one cap on memory covers them all. */
let lastCheck = Promise.resolve();

/**
 * @param {string} request JSON, as in src/exercise/summary.rs.
 * @param {(done: number, trials: number, states: number) => boolean} onProgress It stops the check by returning false.
 * @returns {Promise<object>}
 */
export const checkCode = (request, onProgress) => {
  const result = lastCheck.then(loadInterpreter).then(async (wasm) => {
    try {
      const check = new wasm.CodeCheck(request, "");
      await inSlices(
        () => check.advance(),
        () => onProgress(.../** @type {[number, number, number]} */ (check.progress())),
      );
      return check.finish();
    } catch (error) {
      const crash = CRASHES.get(/** @type {Error} */ (error).name);
      if (!crash) throw error;
      // The module was stopped in the middle of its work, so only a fresh copy can be trusted.
      crashes += 1;
      loadInterpreter = once(loadCopy);
      return new (await loadInterpreter()).CodeCheck(request, crash).finish();
    }
  });
  lastCheck = result.catch(() => {});
  return result.then(JSON.parse);
};
