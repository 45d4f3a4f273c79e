// Work in hand, such as the lab's run. It outlives a reload, a change of chapter or of language, but not the tab.
import { launcher } from "./launcher.js";
import { isFramed, query, settings } from "./page.js";
import { emitter } from "./tasks.js";

// A window's name is all that outlives a page where storage is blocked or full.
const HANDOVER = "cache-lesson-handover:";
// Embeds on one page share their storage, and must not take each other's work.
const scope = query.has("embed") ? `${query.get("embed")}${isFramed ? location.hash : ""}` : "";
// In an LMS, work belongs to one attempt, as the marks that it earned do.
const owner = launcher ? `${launcher.learner}/${launcher.attempt}` : "";
const KEY = `cache-lesson:drafts:1:${settings.lesson}:${owner}:${scope}`;

const takeHandover = () => {
  if (!window.name.startsWith(HANDOVER)) return undefined;
  const [handed, ...name] = window.name.slice(HANDOVER.length).split("\n");
  window.name = name.join("\n");
  return handed;
};

/** @type {Record<string, string> | undefined} */
let loaded;

/** @returns {Record<string, string>} JSON texts, by name. */
export const drafts = () => {
  try {
    return (loaded ??= JSON.parse(takeHandover() ?? sessionStorage.getItem(KEY) ?? "{}"));
  } catch {
    return (loaded = {});
  }
};

/** Whoever has work in hand writes it into `drafts()` at this moment. */
export const collectingDrafts = emitter();

/** Returns false if storage is blocked or full. */
const storeDrafts = () => {
  if (!loaded) return true;
  collectingDrafts.emit();
  try {
    // Older work must not come back in place of work that does not fit.
    sessionStorage.removeItem(KEY);
    sessionStorage.setItem(KEY, JSON.stringify(loaded));
    return true;
  } catch {
    return false;
  }
};

/** Makes sure that the drafts reach the next page of this site. */
export const handOverDrafts = () => {
  if (!storeDrafts()) window.name = `${HANDOVER}${JSON.stringify(loaded)}\n${window.name}`;
};

addEventListener("pagehide", storeDrafts);
// A phone may discard a hidden tab without a word.
document.addEventListener("visibilitychange", storeDrafts);
