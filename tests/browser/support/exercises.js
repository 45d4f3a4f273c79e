import { expect } from "./fixtures.js";
import { press } from "./lesson.js";

export const editorOf = (piece, name = "The code. You can edit it.") =>
  piece.getByRole("textbox", { name, exact: true });
export const verdictIn = (piece) => piece.locator(".findings > .verdict");

/** The editor loads only when it is on screen. */
export async function typeCode(piece, text, name) {
  for (const holder of await piece.locator(".code-editor").all()) await holder.scrollIntoViewIfNeeded();
  await editorOf(piece, name).fill(text);
}

export async function checked(piece, verdict) {
  await press(piece, "Check my code");
  await expect(verdictIn(piece)).toContainText(verdict, { timeout: 30_000 });
}

/** Fails the starting code, and then passes with the edits that the lesson marks as fixes. */
export async function solveExercise(piece, { edits, combines }) {
  await checked(piece, "Your code fails");
  await expect(piece.locator(".ordering .picture")).toBeVisible();
  if (combines) await piece.locator(".coding summary").click();
  const fixes = [...edits.keys()].filter((index) => edits[index].is_fix);
  for (const index of combines ? fixes : fixes.slice(0, 1))
    await piece.locator(`.edits [data-pick="${index}"]`).click();
  await checked(piece, "Your code passes all");
}

export async function passFirstDelete(piece) {
  await checked(piece, "Your code fails");
  await piece
    .locator(".edits [data-pick]")
    .filter({ hasText: /TTL/ })
    .filter({ hasText: /[Dd]elete/ })
    .click();
  await checked(piece, "Your code passes all");
}
