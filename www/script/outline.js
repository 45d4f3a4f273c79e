// The lesson's pieces and lists, as src/site/outline.rs writes them, and the excerpt that `?embed=` or `?list=` names.
import { element, query } from "./page.js";

/**
 * @typedef {object} Piece
 * @property {string} id
 * @property {string} kind
 * @property {string} chapter The address of its chapter.
 * @property {string} [task] The id of its mark, if it has something to finish.
 * @property {boolean} [graded]
 * @property {boolean} [deeper] It starts folded in its chapter.
 * @property {boolean} [path] It is on the main path of this page.
 * @property {boolean} [partsPath] It is on the main path of its part.
 * @property {boolean} [earlierPath] It was on the second release's main path.
 * @property {number} [since] The release that brought it, if that was not the first.
 * @property {string[]} [needs]
 */

/** @typedef {{ pieces: Piece[], lists: Record<string, string[]>, earlierLists: Record<string, string[]>, views: string[] }} Outline */

/** @type {Outline | undefined} */
let whole;
/** @returns {Outline} */
export const outline = () => (whole ??= JSON.parse(element("outline").textContent));

export const excerptNames = (query.get("embed") || query.get("list"))?.split(",");
/** Pieces move between chapters and routes, so a link to a piece of one brings that piece along. */
const linkedId = location.hash.slice(1).split("/")[0];

/** @param {string} name A piece's id wins over a list of the same name. */
const idsOf = (name) => {
  const ids = outline().pieces.map(({ id }) => id);
  if (name === "read-all") return ids;
  return ids.includes(name) ? [name] : Object.hasOwn(outline().lists, name) ? outline().lists[name] : [];
};

/** @param {string[]} names Parts and the questions have an order of their own. All else goes in the order of the chapters. */
export const hasOwnOrder = (names) => /^(part-[^,]*|questions)$/.test(names.join());

/**
 * The pieces that these names stand for, with those that they need.
 * @param {string[]} names
 */
export const piecesNamed = (names) => {
  const named = names.flatMap(idsOf);
  if (names === excerptNames && named.length > 0 && names.some((name) => /^(chapter|route)-/.test(name)))
    named.push(linkedId);
  const needed = outline().pieces.flatMap(({ id, needs = [] }) => (named.includes(id) ? needs : []));
  const found = outline().pieces.filter(({ id }) => named.includes(id) || needed.includes(id));
  if (hasOwnOrder(names)) found.sort((one, other) => named.indexOf(one.id) - named.indexOf(other.id));
  // A chapter or a part has a main path. In any other list, every piece is on it.
  const isOnPath = (/** @type {Piece} */ piece) => {
    if (found.length === 1 || names.length > 1) return true;
    return hasOwnOrder(names) ? piece.partsPath : !(/^(chapter-.*|read-all)$/.test(names[0]) && piece.deeper);
  };
  return found.map((piece) => ({ ...piece, path: isOnPath(piece), partsPath: false, earlierPath: false }));
};

/** @type {Piece[] | undefined} */
let included;
/** @returns {Piece[]} The pieces that this page has. An excerpt that names nothing has them all. */
export const pieces = () => {
  included ??= piecesNamed(excerptNames ?? []);
  return included.length > 0 ? included : outline().pieces;
};

/** @param {string} id */
export const pieceById = (id) => pieces().find((piece) => piece.id === id);
