// The opening figure answers before any wasm has come. The build drew its frames, and this only reveals them.
/* global bridge */
/* exported betweenPresses */

/** @param {Element} slot @param {string} detail */
const revealFrame = (slot, detail) => {
  const [shown, piece] = [slot.querySelector(".frame"), /** @type {HTMLElement} */ (slot.closest(".piece"))];
  const frame = /** @type {HTMLTemplateElement | null} */ (slot.querySelector(`template[data-frame="${CSS.escape(detail)}"]`));
  const room = shown?.querySelector(".room");
  if (!shown || !frame || !room) return false;
  const hadFocus = shown.contains(document.activeElement);
  shown.replaceChildren(frame.content.cloneNode(true));
  shown.querySelector(".room")?.replaceWith(room);
  if (hadFocus) /** @type {HTMLElement | null} */ (shown.querySelector(".question, .primary"))?.focus({ preventScroll: true });
  return piece;
};

document.addEventListener("click", ({ target }) => {
  const pick = target instanceof Element ? target.closest(".frame [data-pick]") : null;
  const [slot, detail] = [pick?.closest("[data-slot]"), pick?.getAttribute("data-pick")];
  const piece = slot && detail && revealFrame(slot, detail);
  if (!piece) return;
  // The wasm goes on from here, and marks what was done.
  piece.dataset.played = `${piece.dataset.played ?? ""} ${detail}`;
  history.replaceState(null, "", `#${piece.id}/${detail}`);
  const said = [...piece.querySelectorAll(".narration > p")].map((paragraph) => paragraph.textContent);
  document.getElementById("announcer")?.replaceChildren(said.join(" "));
});

bridge.addEventListener("arrived", () => {
  const [id, ...detail] = location.hash.slice(1).split("/");
  const slot = document.getElementById(id)?.querySelector("[data-slot]");
  if (slot) revealFrame(slot, detail.join("/"));
});

let isPressing = false;
addEventListener("pointerdown", ({ target }) => (isPressing = target instanceof Element && Boolean(target.closest(".frame button"))));
for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => (isPressing = false));

/** A press that began on a frame's button would be lost if the button were replaced under it. */
const betweenPresses = async () => {
  const CLICK_FOLLOWS_WITHIN_MILLISECONDS = 50;
  while (isPressing) {
    await new Promise((resume) => ["pointerup", "pointercancel"].forEach((name) => addEventListener(name, resume, { once: true })));
    await new Promise((resume) => setTimeout(resume, CLICK_FOLLOWS_WITHIN_MILLISECONDS));
  }
};
