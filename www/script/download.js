// Downloads that may fail, hang, or bring something else, and what the reader is told of it.
/* global all, bridge, element, once, root, source */
/* exported attempt, bypassCaches, fetched, fetchedJson, instantiate */

const PATIENCE_MILLISECONDS = 20_000;

/**
 * Gives up on a download that has brought nothing for a while. A slow one goes on.
 * @template T
 * @param {Promise<T>} arrival
 * @returns {Promise<T>}
 */
const patiently = (arrival) =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("The download stalled.")), PATIENCE_MILLISECONDS);
    arrival.then(resolve, reject).finally(() => clearTimeout(timer));
  });

/** @param {string} name */
const fetched = async (name) => {
  const response = await patiently(source.fetch(name));
  if (!response.ok || !response.body) throw new Error(`${response.status} ${response.url}`);
  const reader = response.body.getReader();
  const body = new ReadableStream({
    async pull(stream) {
      const { done, value } = await patiently(reader.read());
      if (done) stream.close();
      else stream.enqueue(value);
    },
  });
  return new Response(body, { headers: response.headers });
};

/**
 * A sign-in page or half a file can arrive as a success.
 * @param {string} name
 * @param {string} field One that the real file has.
 */
const fetchedJson = async (name, field) => {
  const text = await (await fetched(name)).text();
  if (!JSON.parse(text)[field]) throw new Error(`${name} is some other file.`);
  return text;
};

const bypassCaches = () => (source.bypass = `&again=${Date.now()}`);

/** @param {string} name */
const instantiate = async (name) => {
  try {
    const [wasm, bytes] = await Promise.all([patiently(source.import(`${name}.js`)), fetched(`${name}_bg.wasm`)]);
    await wasm.default({ module_or_path: bytes });
    return wasm;
  } catch (error) {
    bypassCaches();
    throw error;
  }
};

const canRunWasm = () => {
  try {
    return Boolean(new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0])));
  } catch {
    return false;
  }
};

const noticeOfFailure = () => {
  if (!canRunWasm()) return "wasm-blocked";
  return location.protocol === "file:" && !("bundled" in root.dataset) ? "needs-host" : "download-failed";
};

/** @type {Set<() => Promise<unknown>>} */
const failedTasks = new Set();

const withdrawNotice = () => {
  element("download-failed")?.setAttribute("hidden", "");
  delete root.dataset.failed;
};

const retry = () => {
  withdrawNotice();
  for (const task of [...failedTasks]) attempt(task);
};

/**
 * Runs a task that downloads. If it fails, the page says why, and offers to run it again.
 * @param {() => Promise<unknown>} task
 */
const attempt = async (task) => {
  failedTasks.delete(task);
  try {
    await task();
    if (failedTasks.size === 0) withdrawNotice();
  } catch (error) {
    console.warn(error);
    bypassCaches();
    failedTasks.add(task);
    root.dataset.failed = "";
    element(noticeOfFailure())?.removeAttribute("hidden");
    for (const button of all("#download-failed button")) button.onclick = retry;
  }
};

const textModule = once(() => instantiate("text"));

// The wasm gets a chosen file's text, or else the code of its problem. No code means a failed download.
bridge.decode = async (/** @type {any} */ file, receive) => {
  const read = async () => (await textModule()).decode(new Uint8Array(await file.arrayBuffer()));
  await read().then(receive, (thrown) => receive(undefined, typeof thrown === "string" ? thrown : undefined));
};
