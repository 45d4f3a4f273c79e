// Messages about the whole page. The build writes them all into one template.
import { restoreFocus } from "./focus.js";
import { closest, element, isEmbed, root } from "./page.js";

/**
 * Shows or removes a notice, and gives it if it is shown.
 * @param {string} id
 */
export const setNotice = (id, isShown = true) => {
  const shown = element("notices").querySelector(`#${id}`);
  if (!isShown) return shown?.remove();
  const texts = /** @type {HTMLTemplateElement} */ (element("notice-texts")).content;
  return (
    shown ??
    element("notices").appendChild(document.importNode(/** @type {Element} */ (texts.getElementById(id)), true))
  );
};

/** A frame that fits its content may have its top out of view, so a new notice goes above the control last used. */
const keepNoticesInView = () => {
  const notices = element("notices");
  let controlTop = 0;
  /** @param {Event} event */
  const follow = (event) => {
    const control = closest(event, "main *");
    // The act may make the page taller than its frame for a moment, so the fit is judged before it.
    if (control && root.scrollHeight <= innerHeight) controlTop = control.getBoundingClientRect().top;
  };
  for (const name of ["click", "input"]) document.addEventListener(name, follow, true);
  new ResizeObserver(() => {
    if (controlTop === 0) return;
    Object.assign(notices.style, {
      position: "absolute",
      insetInline: 0,
      top: `${Math.max(0, controlTop - notices.offsetHeight)}px`,
    });
  }).observe(notices);
};

export const startNotices = () => {
  element("not-started")?.remove();
  root.dataset.started = "";
  document.addEventListener("click", (event) => {
    if (!closest(event, "[data-dismiss]")) return;
    closest(event, ".notice")?.remove();
    restoreFocus();
  });
  if (isEmbed) keepNoticesInView();
};
