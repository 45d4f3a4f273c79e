// Shows code as plain text until it comes on screen, and then loads the editor and the interpreter.
import { loadInterpreter } from "./code-check.js";
import { loadScript, withRetry } from "./download.js";

import { once, onceInView } from "./tasks.js";

/**
 * @typedef {object} Editor
 * @property {(text: string, line: number, who: string, isAtFault: boolean) => void} show It marks the line, unless that is 0.
 * @property {() => void} destroy
 */

const loadEditor = once(() => loadScript("editor.js"));

/** @type {(holder: HTMLElement, label: string, onChange: (text: string) => void) => Editor} */
export const attachEditor = (holder, label, onChange) => {
  const plain = holder.appendChild(document.createElement("pre"));
  /** @type {Editor | undefined} */
  let editor;
  /** @type {Parameters<Editor["show"]>} */
  let shown = ["", 0, "", false];
  const replacePlainText = async () => {
    const { createEditor } = await loadEditor();
    if (!plain.isConnected) return;
    plain.remove();
    editor = createEditor(holder, label, onChange);
    editor?.show(...shown);
    // A check that needs it tries again, and reports a failure.
    loadInterpreter().catch(() => {});
  };
  const stopWatching = onceInView(holder, () => withRetry(replacePlainText));
  return {
    show(...state) {
      shown = state;
      if (editor) editor.show(...state);
      else plain.textContent = state[0];
    },
    destroy() {
      stopWatching();
      editor?.destroy();
    },
  };
};
