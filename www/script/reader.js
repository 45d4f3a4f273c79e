// Follows the reader: their place in the contents, and their focus.
/* global all, bridge, element */
/* exported followReader, keepFocus, place */

let pieceInView = "";

/** The fragment of where the reader is, with its step or run while the address is still about that piece. */
const place = () => (pieceInView && location.hash.split("/")[0] !== pieceInView ? pieceInView : location.hash);

/** @param {HTMLElement} contents */
const markPlaceIn = (contents) => {
  for (const link of contents.querySelectorAll("a[href^='#']")) {
    if (link.getAttribute("href") === pieceInView) link.setAttribute("aria-current", "location");
    else link.removeAttribute("aria-current");
  }
  for (const part of contents.children) part.classList.toggle("here", part.matches(":has([aria-current=location])"));
  contents.classList.add("following");
};

/** @param {HTMLElement} contents On a narrow screen they open from the fold before them. */
const offerContents = (contents) => {
  const fold = /** @type {HTMLDetailsElement} */ (contents.previousElementSibling);
  fold.addEventListener("toggle", () => {
    if (fold.open) contents.querySelector("[aria-current=location]")?.scrollIntoView({ block: "center" });
  });
  contents.addEventListener("click", () => (fold.open = false));
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !fold.open) return;
    fold.open = false;
    fold.querySelector("summary")?.focus();
  });
};

const followReader = () => {
  const contents = element("contents");
  const reading = new IntersectionObserver(
    (entries) => {
      const piece = entries.findLast((entry) => entry.isIntersecting)?.target;
      if (piece) pieceInView = `#${piece.id}`;
      // A reader who has gone up to the masthead has not changed their place.
      else if (scrollY < innerHeight / 4) pieceInView = "";
      if (piece && contents) markPlaceIn(contents);
      bridge.dispatchEvent(new Event("place"));
    },
    { rootMargin: "-8% 0px -91%", root: document },
  );
  // A part counts until its first piece does, so that its link unfolds it in the contents.
  all(".part + .part, .piece").forEach((piece) => reading.observe(piece));
  if (contents) offerContents(contents);
};

// When the focused control is redrawn or removed, focus goes to what names it in `data-follows`,
// to its twin, or to the nearest control left.
const keepFocus = () => {
  /** @type {HTMLElement[]} */
  let path = [];
  document.addEventListener("focusin", (event) => {
    path = event.composedPath().filter((node) => node instanceof HTMLElement);
  });
  new MutationObserver(() => {
    const [control, ...ancestors] = path;
    if (control?.isConnected !== false || document.activeElement !== document.body) return;
    const { pick } = control.dataset;
    const selectors = [`[data-follows="${pick}"]`, `[data-pick="${pick}"]`, "button.primary", "button, a[href], summary"];
    for (const ancestor of ancestors.filter((node) => node.isConnected)) {
      for (const successor of selectors.flatMap((selector) => [...ancestor.querySelectorAll(selector)])) {
        /** @type {HTMLElement} */ (successor).focus({ preventScroll: true });
        if (document.activeElement === successor) return;
      }
    }
  }).observe(document.body, { childList: true, subtree: true });
};
