// A view is what `main` shows: a chapter, a list of pieces, the map of challenges or the glossary.
import { download } from "./download.js";
import { excerptNames, hasOwnOrder, outline, pieceById, pieces, piecesNamed } from "./outline.js";
import { all, element, isEmbed, isFramed, isStill, root } from "./page.js";
import { once } from "./tasks.js";

/** @typedef {{ html: string, earns?: number }} Frame What a slot shows before the wasm, and the mark for reaching it. */
/** @typedef {{ html: string, frames: Record<string, Record<string, Frame>> }} ViewFile Frames are by piece, then by position. */

export const EXCERPT = "(excerpt)";

/** @type {ViewFile["frames"]} Those of every view that has been loaded. */
export const frames = {};

/** @type {Map<string, () => Promise<string>>} */
const loaders = new Map();

/** @param {ViewFile} file */
const takeIn = (file) => {
  for (const [id, own] of Object.entries(file.frames)) frames[id] = { ...frames[id], ...own };
  return file.html;
};

/** The first chapter comes in the page itself. Returns its name. */
export const adoptFirstView = () => {
  const name = element("main").firstElementChild?.id ?? "";
  const html = takeIn({ html: element("main").innerHTML, frames: JSON.parse(element("first-frames").textContent) });
  loaders.set(name, async () => html);
  return name;
};

/** @param {string} name */
export const loadView = async (name) => {
  const load = async () => {
    const file = await (await download(`view.${name}.${root.lang}.json`)).json();
    // A host's error message can be JSON too.
    if (typeof file.html !== "string") throw new Error(`The file of ${name} is some other file.`);
    return takeIn(file);
  };
  if (!loaders.has(name)) loaders.set(name, once(load));
  return Object.assign(document.createElement("template"), { innerHTML: await loaders.get(name)?.() }).content;
};

/**
 * The view that holds an address, if any does.
 * @param {string} id
 */
export const viewOf = (id) => {
  if (excerptNames) return pieceById(id) || pieces().some(({ chapter }) => chapter === id) ? EXCERPT : undefined;
  const { views, lists } = outline();
  const name = pieceById(id)?.chapter ?? (id.startsWith("term-") ? "glossary" : id || views[0]);
  return views.includes(name) || (name.startsWith("part-") && name in lists) ? name : undefined;
};

/**
 * Cuts whole chapters down to the pieces that these names stand for.
 * @param {ParentNode} chapters
 * @param {string[]} names
 */
export const cutToList = (chapters, names) => {
  const named = piecesNamed(names);
  const kept = named.length > 0 ? named : outline().pieces;
  const elements = new Map(all(".piece", chapters).map((piece) => [piece.id, piece]));
  for (const [id, piece] of elements) {
    const found = kept.find((each) => each.id === id);
    if (!found) piece.remove();
    else if (found.path) piece.setAttribute("open", "");
  }
  const hasHeads = !hasOwnOrder(names) && !names.some((name) => name.startsWith("part-")) && kept.length > 1;
  for (const extra of all(hasHeads ? ".onward, .chapter-head > .eyebrow" : ".onward, .chapter-head, .deeper", chapters))
    extra.remove();
  if (hasOwnOrder(names))
    chapters.querySelector(".chapter")?.append(...kept.flatMap(({ id }) => elements.get(id) ?? []));
  for (const label of all(".deeper", chapters))
    label.hidden = !label.parentElement?.querySelector("details.piece:not([open])");
  for (const chapter of all(".chapter:not(.glossary)", chapters))
    if (!chapter.querySelector(".piece")) chapter.remove();
  for (const button of isEmbed ? all(".sharing [data-embed]", chapters) : []) button.remove();
};

/** @param {string} chapter The frames of its scenarios' steps, which answer until the wasm has come. */
export const loadSteps = async (chapter) => {
  if (chapter !== outline().views[0] && outline().pieces.some((piece) => piece.chapter === chapter))
    await loadView(`${chapter}-steps`);
};

/** @param {string} name */
const loadWithSteps = async (name) => {
  const wanted = pieceById(location.hash.slice(1).split("/")[0]) ?? (pieces().length === 1 ? pieces()[0] : undefined);
  const needsSteps = !("cacheLesson" in window) && (wanted?.kind ?? "scenario") === "scenario";
  const [view] = await Promise.all([loadView(name), needsSteps && loadSteps(name)]);
  return view;
};

/** @param {string} view */
export const buildView = async (view) => {
  if (outline().views.includes(view)) return loadWithSteps(view);
  const names = excerptNames ?? [view];
  const chapters = new Set((excerptNames ? pieces() : piecesNamed(names)).map(({ chapter }) => chapter));
  const heads = names.some((name) => name.startsWith("part-")) ? ["parts"] : [];
  const content = new DocumentFragment();
  content.append(...(await Promise.all([...heads, ...chapters].map(loadWithSteps))));
  for (const head of all(".list-head", content)) if (!names.includes(head.id)) head.remove();
  cutToList(content, names);
  return content;
};

/** An embed, a list or homework may mention a piece that it lacks. */
export const removeDeadLinks = () => {
  for (const link of all("a[href^='#']:not(.term)")) {
    const id = (link.getAttribute("href") ?? "").slice(1).split("/")[0];
    if (element(id) || (!isStill() && !excerptNames && viewOf(id))) continue;
    if (link.closest(".prose")) link.replaceWith(...link.childNodes);
    else (link.closest("#contents li, .next-level") ?? link).remove();
  }
  // Most sites refuse to be shown in a frame.
  for (const link of isFramed ? all("a[href^='http']") : []) link.setAttribute("target", "_blank");
};
