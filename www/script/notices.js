// Messages about the whole page. The build writes them all into one template.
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
    if (control) controlTop = control.getBoundingClientRect().top + scrollY;
  };
  for (const name of ["click", "input"]) document.addEventListener(name, follow, true);
  new ResizeObserver(() => {
    if (controlTop === 0 || root.scrollHeight > innerHeight + notices.offsetHeight) return;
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
  document.addEventListener("click", (event) => closest(event, "[data-dismiss]")?.closest(".notice")?.remove());
  if (isEmbed) keepNoticesInView();
};
