import { expect, test } from "./support/fixtures.js";
import { downloaded, open, piece, press, unfold } from "./support/lesson.js";

const computed = (page) => page.evaluate(() => window.cacheLesson.artifact());

test.beforeEach(({ page }) => open(page, "#artifact"));

test("every field shows its value and unfolds its explanation", async ({ page }) => {
  const artifact = piece(page, "artifact");
  for (const [section, fields] of Object.entries(await computed(page))) {
    await press(artifact.getByRole("group", { name: "Sections of the artifact" }), section);
    const controls = artifact.locator("button[aria-expanded]");
    await expect(controls).toHaveText(
      Object.entries(fields).map(([name, value]) => `"${name}": ${JSON.stringify(value)}`),
    );
    await controls.evaluateAll((buttons) => buttons.forEach((each) => each.click()));
    const terms = Object.keys(fields).flatMap(() => ["What it shows", "What it cannot show", "Comes from"]);
    await expect(artifact.getByRole("term")).toHaveText(terms);
    await expect(artifact).not.toContainText("⟦?⟧");
  }
});

test("a field leads to the ledger row that produced it", async ({ page }) => {
  const artifact = piece(page, "artifact");
  await press(artifact, "lateFill", '"accepted": false');
  await expect(artifact.getByRole("button", { name: '"accepted"', expanded: true })).toBeFocused();
  const evidence = await unfold(artifact, "See that row");
  await press(evidence, "Ledger");
  await expect(evidence.locator("tr[aria-current]")).toContainText("The guard rejects");
});

test("the whole document, shown and downloaded, is the computed artifact", async ({ page }) => {
  const whole = await unfold(piece(page, "artifact"), "The whole document");
  const shown = await whole.getByRole("group", { name: "The whole document" }).textContent();
  expect(JSON.parse(shown)).toEqual(await computed(page));
  expect(await downloaded(whole)).toEqual(await computed(page));
});
