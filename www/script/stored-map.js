// Marks or notes by id, kept in step with local storage and so with other tabs.

/** @typedef {"blocked" | "unreadable" | "nameless"} Trouble Why nothing is being saved. */

/**
 * @template T
 * @typedef {object} Format
 * @property {"marks" | "notes"} name
 * @property {(value: unknown) => boolean} isValid
 * @property {(mine: T | undefined, theirs: T, base: T | undefined, id: string) => T} merge
 */

/** @type {Format<number>} Marks are bits that are only ever set, so two copies merge without conflict. */
export const MARKS = {
  name: "marks",
  isValid: (bits) => Number.isInteger(bits) && Number(bits) >= 0 && Number(bits) <= 255,
  merge: (mine = 0, theirs) => mine | theirs,
};

/** @type {Format<string>} Where both sides changed a note, both texts stay. */
export const NOTES = {
  name: "notes",
  isValid: (text) => typeof text === "string",
  merge(mine = "", theirs, base = "", id) {
    if (mine === base || theirs.includes(mine)) return theirs;
    // Two programs would not run as one, so the second becomes a comment.
    const added = /\/(source|typed|tables|calls)$/.test(id) ? theirs.trimEnd().replace(/^/gm, "// ") : theirs;
    return mine.includes(theirs) || mine.includes(added) ? mine : `${mine}\n\n${added}`;
  },
};

/** @type {<T>(format: Format<T>, values: Map<string, T>) => string} */
export const toText = ({ name }, values) => JSON.stringify({ format: 1, [name]: Object.fromEntries(values) });

/** @type {<T>(format: Format<T>, text: string) => Map<string, T> | undefined} Undefined if it is damaged or from a newer release. */
export const fromText = ({ name, isValid }, text) => {
  try {
    const { format, [name]: values } = JSON.parse(text);
    const isReadable = format === 1 && values.constructor === Object && Object.values(values).every(isValid);
    return isReadable ? new Map(Object.entries(values)) : undefined;
  } catch {
    return undefined;
  }
};

/** @template T */
export class StoredMap {
  /** @type {Map<string, T>} */
  values = new Map();
  /** @type {Map<string, T>} What storage held when this tab last looked. */
  seen = new Map();
  /** @type {Trouble | undefined} */
  trouble;

  /**
   * @param {Format<T>} format
   * @param {string} key
   */
  constructor(format, key) {
    this.format = format;
    this.key = key;
  }

  get hasUnsaved() {
    return this.values.size !== this.seen.size || [...this.values].some(([id, value]) => this.seen.get(id) !== value);
  }

  /**
   * Takes in what `theirs` has changed since both were `base`.
   * @param {Map<string, T>} theirs
   * @param {Map<string, T>} base
   */
  merge(theirs, base = new Map()) {
    for (const [id, value] of theirs) {
      if (base.get(id) !== value) this.values.set(id, this.format.merge(this.values.get(id), value, base.get(id), id));
    }
  }

  sync() {
    try {
      const text = localStorage.getItem(this.key);
      const stored = text === null ? new Map() : fromText(this.format, text);
      this.trouble = stored ? undefined : "unreadable";
      if (!stored) return;
      // Another tab has erased it, and this one has nothing newer.
      if (text === null && !this.hasUnsaved) this.values.clear();
      this.merge(stored, this.seen);
      this.seen = stored;
      if (this.hasUnsaved) localStorage.setItem(this.key, toText(this.format, this.values));
      this.seen = new Map(this.values);
    } catch {
      this.trouble = "blocked";
    }
  }

  erase() {
    this.values.clear();
    this.seen.clear();
    try {
      localStorage.removeItem(this.key);
    } catch {
      // The next sync reports that storage is blocked.
    }
  }
}
