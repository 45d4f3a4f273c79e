// Shows a term's meaning beside it. Without script, its link goes to the glossary.
import { withRetry } from "./download.js";
import { announce, closest, element, isStill } from "./page.js";
import { loadView } from "./views.js";

const hideMeaning = () => element("meaning")?.remove();

/** @param {HTMLElement} link */
const showMeaning = async (link) => {
  const term = (isStill() ? document : await loadView("glossary")).getElementById(
    link.getAttribute("href")?.slice(1) ?? "",
  );
  hideMeaning();
  if (!term || !link.isConnected) return;
  const note = Object.assign(document.createElement("p"), { id: "meaning", className: "status" });
  note.append(
    Object.assign(document.createElement("b"), { textContent: term.textContent }),
    `. ${term.nextElementSibling?.textContent}`,
  );
  (document.fullscreenElement ?? document.body).append(note);
  const { left, top, bottom } = link.getBoundingClientRect();
  const fitsBelow = bottom + note.offsetHeight < innerHeight;
  note.style.left = `${Math.max(0, Math.min(left, innerWidth - note.offsetWidth))}px`;
  note.style.top = `${fitsBelow ? bottom : top - note.offsetHeight}px`;
  announce(note.textContent);
};

export const explainTerms = () => {
  /** @param {Event} event */
  const followClick = (event) => {
    hideMeaning();
    const link = closest(event, "a.term");
    if (!link) return;
    event.preventDefault();
    withRetry(() => showMeaning(link));
  };
  document.addEventListener("click", followClick, true);
  addEventListener("scroll", hideMeaning);
  addEventListener("keydown", ({ key }) => key === "Escape" && hideMeaning());
};
