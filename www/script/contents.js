// Marks the reader's place and progress in the contents and the maps.
import { all, closest, element } from "./page.js";
import { isDone, progressChanged } from "./progress.js";
import { arrived, idIn, moved } from "./router.js";

/** @type {string | undefined} */
let markedId;

const markPlace = () => {
  const [id, contents] = [idIn(), element("contents")];
  if (!contents || id === markedId) return;
  markedId = id;
  const link = contents.querySelector(`a[href="#${CSS.escape(id)}"]`);
  contents.querySelector("[aria-current=location]")?.removeAttribute("aria-current");
  link?.setAttribute("aria-current", "location");
  link?.closest("#contents details")?.setAttribute("open", "");
  for (const chapter of contents.children)
    chapter.classList.toggle("here", id ? chapter.contains(link) : chapter === contents.firstElementChild);
};

const markProgress = () => {
  for (const marked of all("[data-done-by]")) {
    const ids = (marked.dataset.doneBy ?? "").split(" ");
    marked.toggleAttribute("data-done", ids.every(isDone));
    if (marked instanceof HTMLProgressElement) marked.value = ids.filter(isDone).length;
  }
};

export const startContents = () => {
  moved.listen(markPlace);
  arrived.listen(markProgress);
  progressChanged.listen(markProgress);

  // On a narrow screen the contents open from the fold before them.
  const [fold] = all(".contents > details");
  if (!fold) return;
  document.addEventListener("click", (event) => closest(event, "#contents a") && fold.removeAttribute("open"));
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !fold.hasAttribute("open")) return;
    fold.removeAttribute("open");
    fold.querySelector("summary")?.focus();
  });
  fold.addEventListener("toggle", () => {
    if (fold.hasAttribute("open"))
      element("contents").querySelector("[aria-current=location]")?.scrollIntoView({ block: "nearest" });
  });
};
