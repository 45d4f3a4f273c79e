// A guided scenario answers before any wasm has come. The build drew its frames, and this only shows them.
import { pieceById } from "./outline.js";
import { all, announce, closest } from "./page.js";
import { mark } from "./progress.js";
import { lastFragmentOf, record, visit } from "./router.js";
import { frames, loadSteps } from "./views.js";

/** @param {HTMLElement} slot Shows the slot's still, or the frame of the position that its piece is at. */
export const showFrame = (slot) => {
  const id = slot.dataset.slot ?? "";
  const own = slot.dataset.tool ? undefined : frames[id];
  if (!own) return;
  // Only the still has the unseen text that keeps room for the longest narration.
  if (!slot.querySelector(".frame, [inert]")) slot.insertAdjacentHTML("afterbegin", own[""].html);
  const [shown, room] = [slot.querySelector(".frame"), slot.querySelector(".room")];
  const detail = lastFragmentOf(id).slice(id.length + 2);
  if (!shown || !room || !detail || !Object.hasOwn(own, detail)) return;
  shown.innerHTML = own[detail].html;
  shown.querySelector(".room")?.replaceWith(room);
  // An embed or a list may lack the piece that follows.
  for (const button of all("[data-onward]", shown).filter(({ dataset }) => !pieceById(dataset.onward ?? ""))) {
    button.textContent = button.dataset.again ?? "";
    delete button.dataset.onward;
  }
};

/** @param {Event} event */
const followPick = (event) => {
  const pick = closest(event, ".frame [data-pick]");
  const slot = closest(event, "[data-slot]");
  if (!pick || !slot) return;
  if (pick.dataset.onward) return visit(`#${pick.dataset.onward}`);
  const [id = "", detail = "", hadFocus] = [
    slot.dataset.slot,
    pick.dataset.pick,
    slot.contains(document.activeElement),
  ];
  // The reader came to this chapter for another piece, and the wasm is still on its way.
  if (!Object.hasOwn(frames[id], detail))
    return void loadSteps(pieceById(id)?.chapter ?? "").then(
      () => pick.isConnected && Object.hasOwn(frames[id], detail) && pick.click(),
      console.warn,
    );
  record(`#${id}/${detail}`);
  showFrame(slot);
  const { earns } = frames[id][detail];
  if (earns) mark(id, earns);
  if (hadFocus) all(".question, .primary", slot)[0]?.focus({ preventScroll: true });
  announce(
    all(".narration > p", slot)
      .map((paragraph) => paragraph.textContent)
      .join(" "),
  );
};

let isPressing = false;

export const startFrames = () => {
  document.addEventListener("click", followPick);
  addEventListener("pointerdown", (event) => (isPressing = Boolean(closest(event, ".frame button"))));
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => (isPressing = false));
};

/** A press that began on a frame's button would be lost if the button were replaced under it. */
export const betweenPresses = async () => {
  const CLICK_FOLLOWS_WITHIN_MILLISECONDS = 50;
  while (isPressing) {
    await new Promise((resume) =>
      ["pointerup", "pointercancel"].forEach((name) => addEventListener(name, resume, { once: true })),
    );
    await new Promise((resume) => setTimeout(resume, CLICK_FOLLOWS_WITHIN_MILLISECONDS));
  }
};
