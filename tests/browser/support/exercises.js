import { expect } from "./fixtures.js";
import { button } from "./lesson.js";

export const editorOf = (piece, name = "The code. You can edit it.") =>
  piece.getByRole("textbox", { name, exact: true });
export const verdictIn = (piece) => piece.locator(".findings > .verdict");

/** The editor loads only when it is on screen. */
export async function typeCode(piece, text, name) {
  for (const holder of await piece.locator(".code-editor").all()) await holder.scrollIntoViewIfNeeded();
  await editorOf(piece, name).fill(text);
}

const click = (control) => control.click();

export async function checked(piece, verdict, activate = click) {
  await activate(button(piece, "Check my code"));
  await expect(verdictIn(piece)).toContainText(verdict, { timeout: 30_000 });
}

/** Fails the starting code, and then passes with the edits that the lesson marks as fixes. */
export async function solveExercise(piece, { edits, combines }, activate = click) {
  await checked(piece, "Your code fails", activate);
  await expect(piece.locator(".ordering .picture")).toBeVisible();
  if (combines) await activate(piece.locator(".coding summary"));
  const fixes = [...edits.keys()].filter((index) => edits[index].is_fix);
  for (const index of combines ? fixes : fixes.slice(0, 1))
    await activate(piece.locator(`.edits [data-pick="${index}"]`));
  await checked(piece, "Your code passes all", activate);
}

export async function passFirstDelete(piece) {
  await checked(piece, "Your code fails");
  await button(piece, "Add a TTL, and delete the key that read uses").click();
  await checked(piece, "Your code passes all");
}
