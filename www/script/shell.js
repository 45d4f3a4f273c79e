// All that the Leptos app may ask of these scripts. src/host/shell.rs declares the same functions.
import { checkCode } from "./code-check.js";
import { attachEditor } from "./code-editor.js";
import { drafts } from "./drafts.js";
import { keepFocus } from "./focus.js";
import { packHomework } from "./homework.js";
import { launcher } from "./launcher.js";
import { setNotice } from "./notices.js";
import { isOn } from "./options.js";
import { pieceById, pieces } from "./outline.js";
import { isEmbed } from "./page.js";
import { changeProgress, eraseProgress, mark, marks, notes, trouble } from "./progress.js";
import { lastFragmentOf, record, visit } from "./router.js";
import { search } from "./search.js";
import { snippet } from "./sharing.js";

/** @typedef {{ marks: Map<string, number>, notes: Map<string, string> }} Progress */

export const shell = {
  visit,
  record,
  lastFragmentOf,
  pieces: () => pieces().map(({ id, path = false }) => ({ id, path })),
  isCalm: () => isOn("motion"),
  keepFocus,
  crashed: () => void setNotice("crashed"),

  /** @param {string} name */
  draft: (name) => drafts()[name],
  /** @type {(name: string, text: string) => void} */
  setDraft: (name, text) => void (drafts()[name] = text),

  /** @returns {Progress} */
  progress: () => ({ marks: marks.values, notes: notes.values }),
  trouble,
  isInLms: () => Boolean(launcher),
  mark,
  eraseProgress,
  /** @type {(id: string, text: string) => void} */
  writeNote: (id, text) => changeProgress(() => notes.values.set(id, text)),
  /** @param {Progress} imported */
  addProgress: (imported) =>
    changeProgress(() => {
      marks.merge(imported.marks);
      notes.merge(imported.notes);
    }),

  /** @type {(piece: string, task: string) => void} An embed's host hears of a teacher's challenge. In the lesson it must not dilute a grade. */
  countAsTask(piece, task) {
    if (isEmbed) changeProgress(() => Object.assign(pieceById(piece) ?? {}, { task, graded: true }));
  },

  /** @type {(piece: string, title: string, fragment: string) => string} */
  snippet: (piece, title, fragment) => snippet({ embed: piece }, title, fragment),

  /** @type {(request: import("./search.js").Request, onProgress: (states: number) => boolean, onEnd: (verdicts?: string) => void) => void} */
  search: (request, onProgress, onEnd) => void search(request, onProgress).then(onEnd, () => onEnd()),

  /** @type {(request: string, onProgress: Parameters<typeof checkCode>[1], onEnd: (summary?: object) => void) => void} */
  checkCode: (request, onProgress, onEnd) => void checkCode(request, onProgress).then(onEnd, () => onEnd()),
  attachEditor,

  /** @type {(homework: string, isScorm: boolean, onEnd: (file?: Uint8Array) => void) => void} */
  packHomework: (homework, isScorm, onEnd) => void packHomework(homework, isScorm).then(onEnd, () => onEnd()),

  /** @type {(file: File, onEnd: (text?: string, problem?: string) => void) => void} UTF-8, or UTF-16 with its byte-order mark. */
  readText(file, onEnd) {
    /** @param {ArrayBuffer} bytes */
    const decode = (bytes) => {
      const start = new Uint8Array(bytes, 0, Math.min(2, bytes.byteLength)).join();
      const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[start] ?? "utf-8";
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    };
    const refuse = async () =>
      onEnd(
        undefined,
        (await file
          .slice(0, 4)
          .text()
          .catch(() => "")) === "PK\x03\x04"
          ? "zip"
          : "encoding",
      );
    file.arrayBuffer().then(decode).then(onEnd, refuse);
  },
};
