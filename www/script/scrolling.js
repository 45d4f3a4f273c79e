// Keeps the target of an address in view, and finds the piece that the reader has scrolled to.
import { all, element, root } from "./page.js";

/** A piece is the reader's once its heading is above this share of the window's height. */
const READING_LINE = 0.4;

/** @type {{ fragment: string, top: number, height: number } | undefined} It lasts until the reader moves. */
let pin;
export const isPinned = () => Boolean(pin);

/** @param {string} fragment A step has an element of its own only where every step is shown. */
export const targetOf = (fragment) => {
  const [id, step] = fragment.slice(1).split("/");
  const inMain = (/** @type {string} */ name) =>
    name ? all(`[id="${CSS.escape(name)}"]`, element("main"))[0] : undefined;
  return inMain(`${id}/${step}`) ?? inMain(id) ?? /** @type {HTMLElement | null} */ (element(id));
};

/** @param {string} fragment An address with no target stands for the whole view. */
export const anchorOf = (fragment) => targetOf(fragment) ?? element("main");

/** WebKit has no scroll anchoring, so a figure that loads above the target would push it away. */
const scrollToPin = () => {
  if (!pin) return;
  // It is looked up each time, since a step's element comes only with its live figure.
  scrollBy(0, anchorOf(pin.fragment).getBoundingClientRect().top - pin.top);
  pin.height = root.scrollHeight;
  pinnedScroll = scrollY;
};
let pinnedScroll = 0;

/**
 * @param {string} fragment
 * @param {number} [top] Its distance from the top of the window. Without one, it goes just under the bar.
 */
export const pinInView = (fragment, top) => {
  const target = anchorOf(fragment);
  const isWholeView = target.matches("main, .list-head, main:not(.still) > .chapter:first-child");
  const usual = isWholeView
    ? target.getBoundingClientRect().top + scrollY
    : parseFloat(getComputedStyle(root).scrollPaddingTop) || 0;
  pin = { fragment, top: top ?? usual, height: 0 };
  scrollToPin();
};

/** @param {string} currentId */
export const pieceAtReadingLine = (currentId) => {
  const shown = all(":is(section, [open]).piece");
  const isAboveLine = (/** @type {Element} */ piece) => piece.getBoundingClientRect().top < innerHeight * READING_LINE;
  const current = shown.find((piece) => piece.id === currentId);
  // A piece that starts on the screen keeps the reader, though a short one is followed by another.
  if (scrollY === 0 || (current && current.getBoundingClientRect().top >= 0 && isAboveLine(current))) return undefined;
  return shown.findLast(isAboveLine);
};

export const startScrolling = () => {
  history.scrollRestoration = "manual";
  new ResizeObserver(scrollToPin).observe(root);
  for (const name of ["wheel", "pointerdown", "keydown", "click"])
    addEventListener(name, () => (pin = undefined), { capture: true, passive: true });
  addEventListener("scroll", () => {
    if (pin?.height === root.scrollHeight && Math.abs(scrollY - pinnedScroll) > 2) pin = undefined;
  });
};
