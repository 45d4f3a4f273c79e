// Keeps the keyboard's place while figures are redrawn.
/* exported keepFocus */

// When the focused control is redrawn or removed, focus goes to what names it in `data-follows`,
// to its twin, or to the nearest control left.
const keepFocus = () => {
  /** @type {HTMLElement[]} */
  let path = [];
  document.addEventListener("focusin", (event) => {
    path = event.composedPath().filter((node) => node instanceof HTMLElement);
  });
  new MutationObserver(() => {
    const [control, ...ancestors] = path;
    if (control?.isConnected !== false || document.activeElement !== document.body) return;
    const { pick } = control.dataset;
    const selectors = [`[data-follows="${pick}"]`, `[data-pick="${pick}"]`, "button.primary", "button, a[href]:not(.term), summary"];
    for (const ancestor of ancestors.filter((node) => node.isConnected)) {
      for (const successor of selectors.flatMap((selector) => [...ancestor.querySelectorAll(selector)])) {
        /** @type {HTMLElement} */ (successor).focus({ preventScroll: true });
        if (document.activeElement === successor) return;
      }
    }
  }).observe(document.body, { childList: true, subtree: true });
};
