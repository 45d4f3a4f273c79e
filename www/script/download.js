// Downloads that may fail, hang, or bring something else, and what the reader is told of it.
import { setNotice } from "./notices.js";
import { root, settings } from "./page.js";
import { source } from "./source.js";
import { once } from "./tasks.js";

const STALL_MILLISECONDS = 20_000;

/**
 * Gives up on a download that has brought nothing for a while. A slow one goes on.
 * @template T
 * @param {Promise<T>} arrival
 * @returns {Promise<T>}
 */
const withTimeout = (arrival) =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("The download stalled.")), STALL_MILLISECONDS);
    arrival.then(resolve, reject).finally(() => clearTimeout(timer));
  });

/** @param {string} name */
export const download = async (name) => {
  const response = await withTimeout(source.fetch(name));
  if (!response.ok || !response.body) throw new Error(`${response.status} ${response.url}`);
  const reader = response.body.getReader();
  const body = new ReadableStream({
    async pull(stream) {
      const { done, value } = await withTimeout(reader.read());
      if (done) stream.close();
      else stream.enqueue(value);
    },
  });
  return new Response(body, { headers: response.headers });
};

/** The app and the interpreter read the same file. */
export const loadLesson = once(async () => {
  const lesson = await (await download(`lesson.${root.lang}.json`)).json();
  // A host's error message can arrive as a success, and must not be remembered.
  if (!lesson.pieces) throw new Error("The lesson's file is some other file.");
  return lesson;
});

/** @param {string} name */
export const loadScript = (name, fragment = "") => withTimeout(source.import(name, fragment));

const isFromDisk = () => location.protocol === "file:" && !("bundled" in root.dataset);

/** Whether the host now has another version of the site, so that this page's files are gone. */
const isOutdated = async () => {
  if (isFromDisk() || "bundled" in root.dataset) return false;
  const stamp = await withTimeout(
    fetch("version.txt", { cache: "no-store" }).then((response) => response.text()),
  ).catch(() => "");
  return /^[0-9a-f]+$/.test(stamp) && stamp !== settings.stamp;
};

/** Call it after any failed download. It makes the next try skip caches, and says so if only a reload can help. */
export const noteFailure = async () => {
  source.cacheBuster = `?again=${Date.now()}`;
  const notice = setNotice("site-updated", await isOutdated());
  notice?.querySelector("button")?.addEventListener("click", () => location.reload());
  if (notice) setNotice("download-failed", false);
};

/** @param {string} name */
export const loadWasm = async (name, fragment = "") => {
  const [wasm, bytes] = await Promise.all([loadScript(`${name}.js`, fragment), download(`${name}_bg.wasm`)]);
  await wasm.default({ module_or_path: bytes });
  return wasm;
};

const canRunWasm = () => {
  try {
    return Boolean(new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0])));
  } catch {
    return false;
  }
};

/** @type {Set<() => Promise<unknown>>} */
const failedTasks = new Set();

const retry = () => {
  setNotice("download-failed", false);
  for (const task of [...failedTasks]) withRetry(task);
};

/**
 * Runs a task that downloads. If it fails, the page says why, and offers to run it again.
 * @param {() => Promise<unknown>} task
 */
export const withRetry = async (task) => {
  const isRetry = failedTasks.delete(task);
  try {
    await task();
    if (isRetry && failedTasks.size === 0) setNotice("download-failed", false);
  } catch (error) {
    console.warn(error);
    failedTasks.add(task);
    const reason = isFromDisk() ? "needs-host" : canRunWasm() ? "download-failed" : "wasm-blocked";
    setNotice(reason)?.querySelector("button")?.addEventListener("click", retry);
    noteFailure();
  }
};
