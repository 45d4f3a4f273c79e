// What the build and the address say about this page.

export const root = document.documentElement;
export const query = new URLSearchParams(location.search);
export const isFramed = parent !== window;
export const isEmbed = Boolean(query.get("embed"));

/** The build writes these on the script's own element. */
export const settings = /** @type {Record<"page" | "languages" | "stamp" | "lesson", string>} */ (
  document.currentScript?.dataset
);
export const languages = settings.languages.split(" ");

export const parsed = new Promise((resume) => {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", resume);
  else resume(undefined);
});

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(selector: string, scope?: ParentNode) => HTMLElement[]} */
export const all = (selector, scope = document) => /** @type {HTMLElement[]} */ ([...scope.querySelectorAll(selector)]);

/** @type {(event: Event, selector: string) => HTMLElement | null} */
export const closest = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/** @param {MouseEvent} event */
export const opensNewTab = (event) => event.ctrlKey || event.metaKey || event.shiftKey;

/** "Read all scenarios" is still: it has every piece at once, and no live figure. */
export const isStill = () => element("main").classList.contains("still");

/** @param {string} sentence */
export const announce = (sentence) => element("announcer")?.replaceChildren(sentence);
