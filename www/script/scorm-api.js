// Finds the LMS's SCORM 1.2 API, and calls it without trusting it to answer.

/** Open edX creates its API when its own page is ready, which can be after this frame has loaded. */
const CONNECT_WITHIN_MS = 10_000;
const CONNECT_EVERY_MS = 250;

/** @typedef {Record<string, (...texts: string[]) => unknown>} Api */

/** @type {Api | undefined} Set only during a session. */
let api;
let connectedAt = 0;

/**
 * @param {Window | null} start
 * @returns {Api | undefined}
 */
const findApi = (start) => {
  for (let hop = start; hop; hop = hop.parent === hop ? null : hop.parent) {
    try {
      if (/** @type {any} */ (hop).API) return /** @type {any} */ (hop).API;
    } catch {
      // A window of another origin. The next one up may be ours again.
    }
  }
};

const findOpener = () => {
  try {
    return window.opener ?? window.top?.opener;
  } catch {
    return null;
  }
};

/** @type {(name: string, ...texts: string[]) => string | undefined} Undefined when there is no API, or it throws. */
const callLms = (name, ...texts) => {
  try {
    return api && String(api[name](...texts) ?? "");
  } catch {
    return undefined;
  }
};

/** Starts the session. False if no LMS agreed to in time. */
export const connect = async () => {
  // Counting tries, unlike reading a clock, gives a busy or sleeping tab its full share of them.
  for (let waited = 0; waited < CONNECT_WITHIN_MS; waited += CONNECT_EVERY_MS) {
    api = findApi(window) ?? findApi(findOpener());
    connectedAt = performance.now();
    if (callLms("LMSInitialize", "") === "true") return true;
    api = undefined;
    await new Promise((resume) => setTimeout(resume, CONNECT_EVERY_MS));
  }
  return false;
};

export const disconnect = () => {
  callLms("LMSFinish", "");
  api = undefined;
};

/** @type {(name: string) => string | undefined} Undefined if it could not be read, which is not the same as empty. */
export const getValue = (name) => {
  const value = callLms("LMSGetValue", name);
  return value || Number(callLms("LMSGetLastError")) === 0 ? value : undefined;
};

/**
 * Gives a value that is made once for each load of the LMS's page, which can outlive several launches.
 * @type {<T>(name: string, make: () => T) => T}
 */
export const keptWithApi = (name, make) => {
  const [holder, key] = [api ?? {}, Symbol.for(`cache-lesson:${name}`)];
  const value = Reflect.get(holder, key) ?? make();
  Reflect.set(holder, key, value);
  return value;
};

const sessionTime = () => {
  const seconds = Math.floor((performance.now() - connectedAt) / 1000);
  return [seconds / 3600, (seconds / 60) % 60, seconds % 60]
    .map((count) => String(Math.floor(count)).padStart(2, "0"))
    .join(":");
};

/**
 * Sets the values in order, and commits them. False if the LMS refused any, or may have been out of reach.
 * @param {Record<string, string>} values
 */
export const commit = (values) => {
  const results = Object.entries(values).map(([name, value]) => callLms("LMSSetValue", name, value) === "true");
  // Any commit may be the last that arrives, so each says what a parting one would.
  callLms("LMSSetValue", "cmi.core.session_time", sessionTime());
  callLms("LMSSetValue", "cmi.core.exit", "suspend");
  // Moodle and Open edX report success while the browser is offline.
  return callLms("LMSCommit", "") === "true" && results.every(Boolean) && navigator.onLine;
};
