// The only owner of the address, the browser's history and the open view.
import { withRetry } from "./download.js";
import { handOverDrafts } from "./drafts.js";
import { setNotice } from "./notices.js";
import { excerptNames } from "./outline.js";
import { closest, element, isEmbed, isFramed, isStill, opensNewTab, query, root, settings } from "./page.js";
import { anchorOf, isPinned, pieceAtReadingLine, pinInView, startScrolling, targetOf } from "./scrolling.js";
import { source } from "./source.js";
import { emitter } from "./tasks.js";
import { EXCERPT, adoptFirstView, buildView, cutToList, removeDeadLinks, viewOf } from "./views.js";

/** @typedef {{ language: string, view: string, top?: number }} Entry What an entry of the history needs beyond its address. */

const SETTLE_MILLISECONDS = 80;

/** The open view is about to leave the page. */
export const leavingView = emitter();
/** The reader has followed a link or the history, and its view is on the page. */
export const arrived = emitter();
/** The fragment has changed, for any reason. */
export const moved = emitter();

let openView = "";
/** Counts navigations, so that a slow one cannot undo a later one. */
let navigations = 0;
let isNavigating = false;
/** @type {number | undefined} */
let settling;

/** @type {Map<string, string>} Each piece's last fragment, which has its step or its run. */
const fragments = new Map();

export const idIn = (fragment = location.hash) => fragment.slice(1).split("/")[0];

/** @param {string} id */
export const lastFragmentOf = (id) => fragments.get(id) ?? `#${id}`;

/** @returns {Entry | null} */
export const historyEntry = () => history.state;

/** @type {(fragment: string, top?: number) => void} */
const replaceEntry = (fragment, top) => {
  history.replaceState({ language: root.lang, view: openView, top }, "", fragment || undefined);
};

/**
 * Notes where the reader is, without adding a step for Back.
 * @param {string} fragment
 */
export const record = (fragment) => {
  fragments.set(idIn(fragment), fragment);
  // While another view is on its way, the address belongs to that view.
  if (isNavigating && idIn(fragment) !== idIn()) return;
  replaceEntry(fragment);
  moved.emit();
};

const saveScroll = () => {
  if (!isNavigating) replaceEntry(location.hash, anchorOf(location.hash).getBoundingClientRect().top);
};

/** @param {Element | null | undefined} piece */
const moveReaderTo = (piece) => {
  if (piece && piece.id !== idIn()) record(lastFragmentOf(piece.id));
};

const settle = () => {
  clearTimeout(settling);
  settling = undefined;
  if (isNavigating || isPinned() || document.fullscreenElement) return;
  moveReaderTo(pieceAtReadingLine(idIn()));
  saveScroll();
};

/** The fragment of where the reader is. */
export const place = () => {
  if (settling) settle();
  return location.hash;
};

/** @param {string} id */
const sayIfLost = (id) => {
  const isLost = Boolean(id) && !isStill() && !targetOf(location.hash);
  setNotice("lost", false);
  const text = setNotice("lost", isLost)?.querySelector("p");
  if (text) text.textContent = text.textContent.replace("{value}", () => id.slice(0, 80));
};

/** @type {(top: number | undefined, isByLink: boolean) => void} */
const showTarget = (top, isByLink) => {
  const target = targetOf(location.hash);
  target?.closest("details.piece")?.setAttribute("open", "");
  if (document.fullscreenElement && !target?.contains(document.fullscreenElement)) document.exitFullscreen();
  arrived.emit();
  // A frame that the reader is not in must leave its host's focus alone.
  if (target && (!isFramed || document.hasFocus())) {
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
  }
  // A frame that fits its content has nothing to scroll, so its host must.
  if (isByLink && isEmbed) target?.scrollIntoView();
  // The reader may have scrolled before the script came.
  if (target || top !== undefined || navigations > 1) pinInView(location.hash, top);
};

const showAddress = async (isByLink = false) => {
  const [navigation, entry] = [++navigations, historyEntry()];
  // The skip link and an unknown address leave the reader in the open view.
  const view = isStill() ? openView : excerptNames ? EXCERPT : entry?.view || viewOf(idIn()) || openView;
  if (location.hash.includes("/")) fragments.set(idIn(), location.hash);
  isNavigating = true;
  if (view !== openView) {
    const content = await buildView(view);
    if (navigation !== navigations) return;
    leavingView.emit();
    element("main").replaceChildren(content);
    openView = view;
  }
  isNavigating = false;
  delete root.dataset.routing;
  removeDeadLinks();
  sayIfLost(idIn());
  replaceEntry(location.hash, entry?.top);
  showTarget(entry?.top, isByLink);
  moved.emit();
};

const showLink = () => showAddress(true);

/** @param {string} fragment A frame shares its host's history, so it adds nothing to it. */
export const visit = (fragment) => {
  place();
  saveScroll();
  history[isFramed || fragment === location.hash ? "replaceState" : "pushState"](null, "", fragment);
  withRetry(showLink);
};

/** @type {(page: string, language: string, fragment: string, replaces?: boolean) => void} Goes to another page or language. */
export const leaveFor = (page, language, fragment, replaces = isFramed) => {
  const options = new URLSearchParams(query);
  // The teacher's page leads to the whole lesson, and an embed of the text can lead to the live one.
  if ([page, settings.page].includes("teacher")) options.delete("list");
  if (page === "index" && options.get("embed") === "read-all") options.delete("embed");
  handOverDrafts();
  location[replaces ? "replace" : "assign"](source.pageAddress(page, language, options) + fragment);
};

const followReader = () => {
  addEventListener("scroll", () => {
    clearTimeout(settling);
    settling = setTimeout(settle, SETTLE_MILLISECONDS);
  });
  /** @param {Event} event */
  const followPress = (event) => {
    const piece = closest(event, ".piece");
    if (!piece || isNavigating) return;
    clearTimeout(settling);
    settling = undefined;
    moveReaderTo(piece);
  };
  document.addEventListener("click", followPress, true);
};

/** It settles once the first view is on the page, or has failed to come. */
export const startRouter = () => {
  if (!isStill()) openView = adoptFirstView();
  else if (excerptNames) cutToList(element("main"), excerptNames);
  startScrolling();
  followReader();
  addEventListener("popstate", () => withRetry(showAddress));
  document.addEventListener("click", (event) => {
    const link = closest(event, "a[href^='#']");
    if (!link || event.defaultPrevented || opensNewTab(event)) return;
    event.preventDefault();
    visit(link.getAttribute("href") ?? "");
  });
  return withRetry(showAddress);
};

/** The teacher's page has no views, but Back must still bring its language back. */
export const rememberEntryLanguage = () => replaceEntry(location.hash);
