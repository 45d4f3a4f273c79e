// What the page's scripts share. src/site/engine.rs says which are joined into one scope.
/* exported root, query, settings, framed, parsed, bridge, element, all, once, remembered */

/** @typedef {EventTarget & Record<string, (text: string, listener?: any) => any>} Bridge */

const root = document.documentElement;
const query = new URLSearchParams(location.search);
const framed = parent !== window;

/** What the build says of this page. */
const settings = /** @type {Record<"page" | "languages" | "stamp" | "lesson", string>} */ (document.currentScript?.dataset);

const parsed = new Promise((resume) => {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", resume);
  else resume(undefined);
});

/** How the wasm modules and these scripts reach each other. */
const bridge = /** @type {Bridge} */ (new EventTarget());

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * Remembers a success, and tries again after a failure.
 * @template T
 * @param {() => Promise<T>} load
 */
const once = (load) => {
  /** @type {Promise<T> | undefined} */
  let loading;
  return () =>
    (loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    }));
};

/**
 * The reader's last choice of an option, after storing a new one if it is given.
 * @param {string} name
 * @param {string} [choice]
 */
const remembered = (name, choice) => {
  const key = `cache-lesson:option:1:${name}`;
  try {
    if (choice) localStorage.setItem(key, choice);
    return localStorage.getItem(key);
  } catch {
    return null;
  }
};
