// Keeps the keyboard's place when the focused control is replaced or removed.
import { all } from "./page.js";

/** @type {HTMLElement[]} The focused control, and then its ancestors. */
let path = [];
document.addEventListener("focusin", (event) => {
  path = event.composedPath().filter((node) => node instanceof HTMLElement);
});

/** Call it before a redraw. A control loses focus when it is moved in its list, as well as when it is removed. */
export const keepFocus = () => {
  const control = document.activeElement;
  queueMicrotask(() => {
    if (control === path[0] && document.activeElement === document.body) path[0].focus({ preventScroll: true });
    restoreFocus();
  });
};

/** Focus goes to what names the control in `data-follows`, to its twin, or to the nearest control that is left. */
export const restoreFocus = () => {
  const [control, ...ancestors] = path;
  if (control?.isConnected !== false || document.activeElement !== document.body) return;
  const { pick } = control.dataset;
  const twin = control.matches(".question") ? ".question" : `[data-pick="${pick}"]`;
  const selectors = [`[data-follows="${pick}"]`, twin, "button.primary", "button, a[href]:not(.term), summary"];
  for (const ancestor of ancestors.filter((node) => node.isConnected)) {
    for (const successor of selectors.flatMap((selector) => all(selector, ancestor))) {
      successor.focus({ preventScroll: true });
      if (document.activeElement === successor) return;
    }
  }
};
