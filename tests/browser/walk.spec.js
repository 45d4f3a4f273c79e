import { expect, test } from "./support/fixtures.js";
import { answerFillQuestion, goTo } from "./support/hosting.js";
import { doneMarks, lessonData, open, openEverything, piece } from "./support/lesson.js";

const KEYS = [
  "Tab",
  "Tab",
  "Shift+Tab",
  "ArrowRight",
  "ArrowLeft",
  "ArrowDown",
  "Home",
  "End",
  "Escape",
  "Enter",
  "Space",
  "9",
];
const BURSTS = 150;
const ACTS_IN_A_BURST = 8;
const BURSTS_IN_A_VISIT = 5;

/** Runs in the page. Each burst stays in one piece, so that the walk gets deep into it. */
function installWalker(seed) {
  const below = (count) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * count);
  const any = (list) => list[below(list.length)];
  const TEXTS = [
    "",
    "0",
    "-1",
    "3",
    "1e99",
    "ıİ<b>",
    "{}",
    "[",
    "//*",
    '{"actions":[{"do":"read"}]}',
    "x".repeat(3000),
  ];
  window.print = () => {};
  document.addEventListener(
    "click",
    (event) => event.target.closest("a:not([href^='#']), [type=file]") && event.preventDefault(),
    true,
  );
  document.addEventListener(
    "click",
    (event) => event.target.closest("a[data-page], [data-project]") && event.stopPropagation(),
    true,
  );

  const act = (control) => {
    control.focus();
    if (control.matches("select")) control.selectedIndex = below(control.length);
    else if (control.type === "range") control.value = below(Number(control.max) + 1);
    else if (control.matches("textarea, input:not([type])")) control.value = any(TEXTS);
    else return control.click();
    for (const name of ["input", "change"]) control.dispatchEvent(new Event(name, { bubbles: true }));
  };

  window.walk = async (acts, keys) => {
    document.querySelector("dialog").close();
    const area = any(document.querySelectorAll(".piece, .masthead, .contents"));
    let done = 0;
    for (let turn = 0; turn < acts; turn += 1) {
      if (area.matches("details")) area.open = true;
      const controls = [...area.querySelectorAll("button, select, textarea, input, .slot summary, a[href^='#']")];
      const control = any(controls.filter((each) => !each.readOnly && each.checkVisibility()));
      if (!control) break;
      act(control);
      done += 1;
      await new Promise((resume) => setTimeout(resume));
    }
    return { done, keys: [any(keys), any(keys)] };
  };
}

for (const [seed, file, width] of [
  [1, "index.html", 1280],
  [2, "index.ru.html", 390],
  [3, "index.tr.html?motion=off", 800],
]) {
  test(`a random walk over ${file}, with seed ${seed}, breaks nothing`, async ({ page }) => {
    test.setTimeout(300_000);
    await page.setViewportSize({ width, height: 800 });
    await open(page, file);
    const { chapters } = await lessonData(page);
    await page.evaluate(installWalker, seed * 7919);
    let total = 0;
    for (let burst = 0; burst < BURSTS; burst += 1) {
      // Each chapter is left and visited again, so figures are unmounted in the middle of their work and mounted with it.
      if (burst % BURSTS_IN_A_VISIT === 0) {
        const id = `chapter-${chapters[(burst / BURSTS_IN_A_VISIT) % chapters.length].id}`;
        await page.evaluate((id) => (location.hash = id), id);
        await expect(piece(page, id)).toBeVisible();
        await openEverything(page);
      }
      const { done, keys } = await page.evaluate(([acts, keys]) => window.walk(acts, keys), [ACTS_IN_A_BURST, KEYS]);
      for (const key of keys) await page.keyboard.press(key);
      total += done + keys.length;
      expect(await page.evaluate(() => document.body.innerHTML.match(/⟦\?⟧.{0,80}/g))).toBeNull();
    }
    expect(total).toBeGreaterThan(1000);
    await expect(page.locator("#crashed")).toBeHidden();
  });
}

test.describe("when the wasm panics", () => {
  test.use({ allowPageErrors: true });

  test("the page says so, and saved work survives", async ({ page, pageErrors }) => {
    await open(page);
    await answerFillQuestion(page);
    await goTo(page, "lab");
    // Leptos panics when the browser refuses to make an element.
    await page.evaluate(() => {
      const refuse = () => {
        throw new Error("refused");
      };
      Object.assign(Node.prototype, { cloneNode: refuse });
      document.createElement = refuse;
    });
    await piece(page, "lab").getByText("Switches", { exact: true }).click();
    await expect(page.locator("#crashed")).toBeVisible();
    expect(pageErrors.join()).toContain("unreachable");
    await page.reload();
    await expect.poll(() => doneMarks(page)).toEqual(["question-fill"]);
  });
});
