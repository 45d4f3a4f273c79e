// What the page refuses, it refuses at once and where the learner is looking.
import { expect } from "./support/fixtures.js";
import { more, test } from "./support/lab.js";
import { button, openPiece } from "./support/lesson.js";

test.use({ viewport: { width: 390, height: 700 } });

test("a refusal in the lab is shown beside its button", async ({ lab }) => {
  for (const name of ["Let the replica catch up", "Edit the last result"]) {
    const refused = (await more(lab)).getByRole("button", { name });
    await refused.evaluate((element) => element.scrollIntoView({ block: "end" }));
    await refused.click({ force: true });
    await expect(lab.locator(".status").filter({ hasText: await refused.getAttribute("title") })).toBeInViewport({
      ratio: 0.9,
    });
  }
});

test("a second Enter on Next does not answer the prediction", async ({ page }) => {
  const scenario = await openPiece(page, "late-fill");
  await scenario.locator(".transport .primary").focus();
  const question = scenario.locator(".narration .question");
  while (!(await question.count())) await page.keyboard.press("Enter");
  await expect(question).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(button(scenario, "Skip the question")).toBeVisible();
  await page.keyboard.press("Tab");
  await expect(scenario.locator(".narration .options button").first()).toBeFocused();
});

test("a paste over the limit never enters the headers box", async ({ page }) => {
  const reader = await openPiece(page, "headers");
  const box = reader.getByRole("textbox");
  const before = await box.inputValue();
  await box.focus();
  await page.keyboard.insertText("age: 1\n".repeat(300_000));
  await expect(reader).toContainText("larger than the limit of 1 MiB");
  await expect(box).toHaveValue(before);
});

test("the printed review has no navigation bar", async ({ page }) => {
  await openPiece(page, "review");
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".masthead")).toBeHidden();
});
