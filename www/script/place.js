// Keeps the address and the contents on the piece that the reader is at.
/* global all, bridge, element, isPinned */
/* exported followReader, place */

/** A piece is the reader's once its heading is above this share of the window's height. */
const READING_LINE = 0.4;
const SETTLE_MILLISECONDS = 80;

/** @type {Map<string, string>} Each piece's last fragment, which has its step or its run. */
const fragments = new Map();
const placeId = () => location.hash.slice(1).split("/")[0];

/** @param {Element | null | undefined} piece */
const moveReaderTo = (piece) => {
  if (!piece || piece.id === placeId()) return;
  history.replaceState(null, "", fragments.get(piece.id) ?? `#${piece.id}`);
  bridge.dispatchEvent(new Event("place"));
};

/** @type {number | undefined} */
let settling;
const settle = () => {
  settling = undefined;
  if (isPinned() || document.fullscreenElement) return;
  const shown = all(":is(.open, .still > *) > :is(section, [open]).piece:not([hidden])");
  const own = shown.find((piece) => piece.id === placeId())?.getBoundingClientRect();
  // A piece that starts on the screen keeps the reader, though a short one is followed by another.
  if (own && own.top >= 0 && own.top < innerHeight * READING_LINE) return;
  const piece = shown.findLast((each) => each.getBoundingClientRect().top < innerHeight * READING_LINE);
  if (piece && scrollY > 0) moveReaderTo(piece);
};

/** The fragment of where the reader is. */
const place = () => {
  if (settling) settle();
  return location.hash;
};

const markPlace = () => {
  const [id, contents] = [placeId(), element("contents")];
  fragments.set(id, location.hash);
  const link = contents?.querySelector(`a[href="#${CSS.escape(id)}"]`);
  if (!contents || link?.hasAttribute("aria-current")) return;
  contents.querySelector("[aria-current=location]")?.removeAttribute("aria-current");
  link?.setAttribute("aria-current", "location");
  for (const chapter of contents.children) chapter.classList.toggle("here", id ? chapter.contains(link) : chapter === contents.firstElementChild);
};

/** On a narrow screen the contents open from the fold before them. */
const offerContents = () => {
  const fold = () => /** @type {HTMLDetailsElement | null} */ (document.querySelector(".contents details"));
  const close = () => fold()?.removeAttribute("open");
  document.addEventListener("click", ({ target }) => target instanceof Element && target.closest("#contents a") && close());
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !fold()?.open) return;
    close();
    fold()?.querySelector("summary")?.focus();
  });
  fold()?.addEventListener("toggle", () => {
    if (fold()?.open) element("contents").querySelector("[aria-current=location]")?.scrollIntoView({ block: "nearest" });
  });
};

const followReader = () => {
  offerContents();
  bridge.addEventListener("place", markPlace);
  addEventListener("scroll", () => {
    clearTimeout(settling);
    settling = setTimeout(settle, SETTLE_MILLISECONDS);
  });
  document.addEventListener(
    "click",
    ({ target }) => {
      clearTimeout(settling);
      // A language's link must still get the place that the last scroll reached.
      if (!(target instanceof Element) || target.closest("a[data-page]")) return;
      settling = undefined;
      moveReaderTo(target.closest(".piece"));
    },
    true,
  );
};
