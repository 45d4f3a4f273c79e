// The code editor. It is a bundle of its own, which loads only when code is on screen.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { Annotation, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** @type {import("@codemirror/state").StateEffectType<import("@codemirror/view").DecorationSet>} */
const setMarks = StateEffect.define();
/** It marks a change that came from the page, and so must not be reported back to it. */
const fromPage = Annotation.define();

const markedLines = () =>
  StateField.define({
    create: () => Decoration.none,
    update: (marks, change) =>
      change.effects.find((effect) => effect.is(setMarks))?.value ?? (change.docChanged ? Decoration.none : marks),
    provide: (field) => EditorView.decorations.from(field),
  });

/** @type {(old: string[], next: string[]) => number[]} The numbers of the lines that an edit has brought in. */
const newLines = (old, next) => next.flatMap((line, index) => (old.includes(line) ? [] : [index + 1]));

/** @type {(parent: HTMLElement, label: string, onChange: (text: string) => void) => import("./code-editor.js").Editor} */
export const createEditor = (parent, label, onChange) => {
  /** @type {number[]} */
  let changed = [];
  const view = new EditorView({
    parent,
    extensions: [
      // Tab is left unbound, so it moves on to the next control.
      keymap.of([...defaultKeymap, ...historyKeymap]),
      [history(), lineNumbers(), indentOnInput(), bracketMatching(), EditorView.lineWrapping, markedLines()],
      [javascriptLanguage, syntaxHighlighting(classHighlighter)],
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (!docChanged || transactions.some((change) => change.annotation(fromPage))) return;
        changed = [];
        onChange(state.doc.toString());
      }),
    ],
  });
  let isFirst = true;
  return {
    show(text, line, who, isAtFault) {
      const old = view.state.doc.toString();
      if (old !== text) {
        changed = isFirst ? [] : newLines(old.split("\n"), text.split("\n"));
        // The first text is no step for Undo, which would otherwise empty the editor.
        const annotations = [fromPage.of(true), Transaction.addToHistory.of(!isFirst)];
        view.dispatch({ changes: { from: 0, to: old.length, insert: text }, annotations });
      }
      isFirst = false;
      const { doc } = view.state;
      /** @type {(number: number, attributes: Record<string, string>) => any[]} */
      const mark = (number, attributes) =>
        number >= 1 && number <= doc.lines ? [Decoration.line({ attributes }).range(doc.line(number).from)] : [];
      const marks = [
        ...changed.flatMap((number) => mark(number, { class: "is-new" })),
        ...mark(line, { class: isAtFault ? "is-at-fault" : "is-running", "data-who": who }),
      ];
      view.dispatch({ effects: setMarks.of(Decoration.set(marks, true)) });
      const scroller = view.scrollDOM;
      // Only the editor scrolls to the line, since the reader is looking at the picture.
      if (marks.length > 0 && scroller.scrollHeight > scroller.clientHeight + 1)
        scroller.scrollTop = view.lineBlockAt(marks.at(-1).from).top - scroller.clientHeight / 3;
    },
    destroy: () => view.destroy(),
  };
};
