// Shows the chapter, or other list of pieces, that the address names, and brings its target into view.
/* global all, bridge, element, framed, root */
/* exported followAddress, isPinned, orderPieces, visit */

/** @type {{ id: string, top: number, height: number } | undefined} The target, until the reader moves. */
let pin;
const isPinned = () => Boolean(pin);

/** @param {string} fragment A step's own element exists only where every step is shown. */
const targetOf = (fragment) => element(fragment.split("/").slice(0, 2).join("/")) ?? element(fragment.split("/")[0]);

/** @param {HTMLElement | null} target */
const openChapterOf = (target) => {
  const list = target?.matches(".list-head") ? target.id : undefined;
  const [chapters, wanted] = [all(".chapter"), target?.closest(".chapter")];
  // The skip link and an unknown address leave the reader where they are.
  if (!list && !wanted && location.hash.length > 1) return;
  for (const head of all(".list-head")) head.classList.toggle("open", head === target);
  for (const piece of all(".piece")) {
    piece.hidden = Boolean(list) && !piece.matches(`[data-lists~="${list}"]`);
    if (list && !piece.hidden && "partsPath" in piece.dataset) piece.setAttribute("open", "");
  }
  for (const chapter of chapters) {
    chapter.classList.toggle("open", list ? chapter.matches(":has(.piece:not([hidden]))") : chapter === (wanted ?? chapters[0]));
  }
  element("main").classList.toggle("listing-pieces", Boolean(list));
  orderPieces(list);
};

/** @type {[Comment, Element][]} Each piece that a list has moved, after the mark that keeps its place. */
let moved = [];

/** @param {string | undefined} list A part has an order of its own, which is not that of the chapters. */
const orderPieces = (list) => {
  for (const [place, piece] of moved) place.replaceWith(piece);
  /** @type {string[]} */
  const order = JSON.parse(element("main").dataset.orders ?? "{}")[list ?? ""] ?? [];
  moved = order.flatMap((id) => all(`.piece[id="${id}"]`)).map((piece) => [new Comment(), piece]);
  const chapter = moved[0]?.[1].parentElement;
  for (const [place, piece] of moved) {
    piece.replaceWith(place);
    chapter?.append(piece);
  }
};

/** WebKit has no scroll anchoring, so a figure that loads above the target would push it away. */
const scrollToPin = () => {
  const target = pin && targetOf(pin.id);
  if (!pin || !target) return;
  const margin = parseFloat(getComputedStyle(root).scrollPaddingTop) || 0;
  if (target.matches(".list-head, main:not(.still) > .chapter")) scrollTo(0, 0);
  else scrollBy(0, target.getBoundingClientRect().top - margin);
  Object.assign(pin, { top: target.getBoundingClientRect().top, height: root.scrollHeight });
};

const arrive = () => {
  const id = location.hash.slice(1);
  const target = targetOf(id);
  if (!document.querySelector("main.still") && !("list" in root.dataset)) openChapterOf(target);
  root.dataset.routed = "";
  target?.closest("details.piece")?.setAttribute("open", "");
  if (document.fullscreenElement && !target?.contains(document.fullscreenElement)) document.exitFullscreen();
  // A frame that the reader is not in must leave its host's focus alone.
  if (target && (!framed || document.hasFocus())) {
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
  }
  pin = target ? { id, top: 0, height: 0 } : undefined;
  if (id) scrollToPin();
  else if (!framed) scrollTo(0, 0);
  for (const name of ["arrived", "shown", "place"]) bridge.dispatchEvent(new Event(name));
};

/** @param {string} fragment A frame shares its host's history, so it adds nothing to it. */
const visit = (fragment) => {
  history[framed || fragment === location.hash ? "replaceState" : "pushState"](null, "", fragment);
  arrive();
};
bridge.visit = visit;

const followAddress = () => {
  history.scrollRestoration = "manual";
  addEventListener("hashchange", ({ newURL }) => {
    // The event comes a task late, and a scroll or a figure may have written the old place back since.
    if (location.href !== newURL) history.replaceState(null, "", newURL);
    arrive();
  });
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href^='#']");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    visit(link.getAttribute("href") ?? "");
  });
  document.addEventListener("toggle", () => bridge.dispatchEvent(new Event("shown")), true);

  new ResizeObserver(scrollToPin).observe(root);
  for (const name of ["wheel", "pointerdown", "keydown", "click"]) addEventListener(name, () => (pin = undefined), { capture: true, passive: true });
  addEventListener("scroll", () => {
    const top = pin && targetOf(pin.id)?.getBoundingClientRect().top;
    if (pin?.height === root.scrollHeight && Math.abs(Number(top) - pin.top) > 2) pin = undefined;
  });
  if (location.hash || framed || scrollY === 0) arrive();
  else root.dataset.routed = "";
};

// Until its own chapter is open, the first one must not flash past.
if (location.hash) root.dataset.routing = "";
