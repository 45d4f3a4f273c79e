import { expect, test } from "./support/fixtures.js";
import { announcer, button, lessonData, open, piece, press, unfold } from "./support/lesson.js";

test("every option of every question gives its verdict and its own rationale", async ({ page }) => {
  await open(page);
  const lesson = await lessonData(page);
  for (const { id, options } of lesson.ofKind("choice")) {
    await open(page, `#${id}`);
    const question = piece(page, id);
    await expect(question).not.toContainText(/Right\.|Not quite\./);
    for (const option of options) {
      const say = (field) => lesson.say(`piece.${id}.option.${option.id}.${field}`);
      const rationale = `${option.right ? "Right." : "Not quite."} ${say("why")}`;
      await button(question, say("text")).press("Enter");
      await expect(question).toContainText(rationale);
      await expect(announcer(page)).toHaveText(rationale);
      await expect(button(question, say("text"))).toBeFocused();
    }
  }
});

test("a wrong answer opens the run that refutes it, at the deciding row", async ({ page }) => {
  await open(page, "#question-fill");
  const question = piece(page, "question-fill");
  await question.getByRole("button", { name: "The cache accepts the copy" }).click();
  const evidence = await unfold(question, "See why this is wrong");
  await press(evidence, "Ledger");
  await expect(evidence.locator("tr[aria-current]")).toContainText("The guard rejects");
});

test("the outage question shows the evidence that it asks about", async ({ page }) => {
  await open(page, "#question-outage");
  const shown = await piece(page, "question-outage").getByRole("group", { name: "JSON" }).textContent();
  const { error, bothUnavailable } = await page.evaluate(() => window.cacheLesson.artifact());
  expect(JSON.parse(shown)).toEqual({ error, bothUnavailable });
});

test("the open question keeps the reader's answer beside a model answer and a checklist", async ({ page }) => {
  await open(page, "#question-reach");
  const question = piece(page, "question-reach");
  const answer = question.getByRole("textbox", { name: "Your answer" });
  await answer.fill("Node b still has its copy.");
  await expect(question.getByRole("checkbox")).toHaveCount(0);
  await unfold(question, "Show a model answer");
  const check = question.getByRole("group", { name: "Does your answer cover these?" }).getByRole("checkbox").first();
  await check.check();
  await expect(check).toBeChecked();
  await expect(answer).toHaveValue("Node b still has its copy.");
});
