// Cuts the page down to the pieces and lists of pieces that `?embed=` or `?list=` names.
/* global all, element, framed, orderPieces, query, root */
/* exported keepExcerpt, mendLinks */

const excerptNames = (query.get("embed") || query.get("list"))?.split(",");
const isEmbed = Boolean(query.get("embed"));
if (excerptNames) root.dataset.list = "";
if (isEmbed) root.dataset.embed = "";

/** @param {string[]} names */
const piecesNamed = (names) => {
  const listsOf = (/** @type {HTMLElement} */ piece) => [piece.id, "read-all", ...(piece.dataset.lists ?? "").split(" ")];
  const named = all(".piece").filter((piece) => listsOf(piece).some((name) => names.includes(name)));
  const needed = named.flatMap((piece) => piece.dataset.needs?.split(" ") ?? []);
  return all(".piece").filter((piece) => named.includes(piece) || needed.includes(piece.id));
};

/**
 * A chapter or a part has a main path. In any other list, every piece is on it.
 * @type {(piece: HTMLElement, name: string) => boolean}
 */
const isOnPath = (piece, name) => {
  if (/^(part-[^,]*|questions)$/.test(name)) return "partsPath" in piece.dataset;
  return /^(chapter-[^,]*|read-all)$/.test(name) ? piece.matches("section") : true;
};

/** @param {string[]} names */
const cutToExcerpt = (names) => {
  const kept = piecesNamed(names);
  element("no-such-piece").hidden = kept.length > 0;
  for (const piece of kept.length ? all(".piece") : []) {
    if (!kept.includes(piece)) piece.remove();
    piece.toggleAttribute("data-path", kept.length === 1 || isOnPath(piece, names.join()));
    if ("path" in piece.dataset) piece.setAttribute("open", "");
    delete piece.dataset.partsPath;
  }
  for (const each of all(`.onward,  .chapter-head > .eyebrow${isEmbed ? ", .masthead, .sharing [data-embed]" : ""}`)) each.remove();
  for (const head of all(".list-head")) {
    if (names.includes(head.id)) head.classList.add("open");
    else head.remove();
  }
  for (const chapter of all(".chapter:not(.glossary)")) {
    if (chapter.querySelector(".piece")) chapter.classList.add("open");
    else chapter.remove();
  }
  const isByChapter = !document.querySelector(".list-head") && kept.length !== 1 && names.join() !== "questions";
  element("main").classList.toggle("listing-pieces", !isByChapter);
  for (const label of all(".deeper")) label.hidden = !label.parentElement?.querySelector("details.piece:not([open])");
  orderPieces(names.join());
  root.dataset.list = "cut";
  if (isEmbed) root.dataset.embed = kept.length === 1 ? "piece" : "several";
};

const mendLinks = () => {
  // An embed, a list or a piece of homework may mention a piece that it lacks.
  for (const link of all("a[href^='#']")) {
    if (element((link.getAttribute("href") ?? "").slice(1).split("/")[0])) continue;
    if (link.closest(".prose")) link.replaceWith(...link.childNodes);
    else (link.closest("#contents li, .next-level") ?? link).remove();
  }
  // Most sites refuse to be shown in a frame.
  for (const link of framed ? all("a[href^='http']") : []) link.setAttribute("target", "_blank");
};

const keepExcerpt = () => {
  if (excerptNames) cutToExcerpt(excerptNames);
  mendLinks();
};
