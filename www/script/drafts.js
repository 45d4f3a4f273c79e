// Work in hand, such as the lab's run, which outlives a reload or a change of language but not the tab.
/* global bridge, framed, query, root, settings */
/* exported handOver */

// A window's name is all that outlives a page where storage is blocked or full.
const HANDOVER = "cache-lesson-handover:";
// Embeds on one page share their storage, and must not take each other's work.
const draftScope = query.has("embed") ? `${query.get("embed")}${framed ? location.hash : ""}` : "";
// In an LMS, work belongs to one attempt, as the marks that it earned do.
const draftOwner = () => [root.dataset.learner, root.dataset.attempt].filter(Boolean).join("/");
const draftsKey = () => `cache-lesson:drafts:1:${settings.lesson}:${draftOwner()}:${draftScope}`;

/** @type {Map<string, () => string | undefined>} */
const draftReaders = new Map();
/** @type {Record<string, string> | undefined} */
let drafts;

/** @returns {Record<string, string>} */
const earlierDrafts = () => {
  try {
    if (!window.name.startsWith(HANDOVER)) return JSON.parse(sessionStorage.getItem(draftsKey()) ?? "{}");
    const [handed, ...name] = window.name.slice(HANDOVER.length).split("\n");
    window.name = name.join("\n");
    return JSON.parse(handed);
  } catch {
    return {};
  }
};

/** Includes those of figures that this page never loaded. */
const presentDrafts = () => {
  for (const [name, read] of draftReaders) {
    const text = read();
    if (drafts && text !== undefined) drafts[name] = text;
  }
  return JSON.stringify(drafts);
};

const storeDrafts = () => {
  if (!drafts) return;
  try {
    // Older work must not come back in place of work that does not fit.
    sessionStorage.removeItem(draftsKey());
    sessionStorage.setItem(draftsKey(), presentDrafts());
  } catch {
    // Storage is blocked or full. The page promises nothing about drafts.
  }
};

const handOver = () => {
  if (drafts) window.name = `${HANDOVER}${presentDrafts()}\n${window.name}`;
};

bridge.draft = (name, read) => {
  draftReaders.set(name, read);
  return (drafts ??= earlierDrafts())[name];
};
addEventListener("pagehide", storeDrafts);
// A phone may discard a hidden tab without a word.
document.addEventListener("visibilitychange", storeDrafts);
