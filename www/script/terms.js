// Shows a term's meaning beside it. Without script, its link goes to the glossary.
/* global element */

const hideMeaning = () => element("meaning")?.remove();

document.addEventListener(
  "click",
  (event) => {
    hideMeaning();
    const link = event.target instanceof Element ? event.target.closest("a.term") : null;
    const term = element(link?.getAttribute("href")?.slice(1) ?? "");
    if (!link || !term) return;
    event.preventDefault();
    const note = Object.assign(document.createElement("p"), { id: "meaning", className: "status" });
    note.append(Object.assign(document.createElement("b"), { textContent: term.textContent }), `. ${term.nextElementSibling?.textContent}`);
    (document.fullscreenElement ?? document.body).append(note);
    const { left, top, bottom } = link.getBoundingClientRect();
    const fitsBelow = bottom + note.offsetHeight < innerHeight;
    note.style.left = `${Math.max(0, Math.min(left, innerWidth - note.offsetWidth))}px`;
    note.style.top = `${fitsBelow ? bottom : top - note.offsetHeight}px`;
    element("announcer")?.replaceChildren(note.textContent);
  },
  true,
);
addEventListener("scroll", hideMeaning);
addEventListener("keydown", ({ key }) => key === "Escape" && hideMeaning());
