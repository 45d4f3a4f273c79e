import { expect, test } from "./support/fixtures.js";
import { axeViolations, open, openEverything, piece, press, share } from "./support/lesson.js";

const LANGUAGES = { English: "", Russian: ".ru", Turkish: ".tr" };

/** Runs in the page. Puts on it each thing that a figure can show: verdicts, questions, endings, leaks and every panel. */
async function useEveryFigure() {
  const click = async (selector, index = 0) => {
    while (!document.querySelectorAll(selector)[index]) await new Promise((resume) => setTimeout(resume, 20));
    document.querySelectorAll(selector)[index].click();
    await new Promise((resume) => setTimeout(resume));
  };
  for (const [id, steps, panel] of [
    ["miss-then-hit", 3, 3],
    ["update", 2, 1],
    ["late-fill-unguarded", 1, 2],
  ]) {
    for (let step = 0; step < steps; step += 1) await click(`#${id} .transport .primary`);
    await click(`#${id} .tabs button`, panel);
  }
  await click("#miss-then-hit .options button");
  const scrubber = document.querySelector("#late-fill-unguarded [type=range]");
  Object.assign(scrubber, { value: scrubber.max }).dispatchEvent(new Event("input", { bubbles: true }));
  for (const index of [0, 1, 0, 2, 0, 3, 0]) await click("#lab .main-actions button", index);
  for (const index of [0, 1]) await click("#question-fill .options button", index);
  await click("#lab [data-tool=check] .primary");
  await click("#lab .verdicts button");
  await click("#challenge-wrong-tenant .moves button");
  await click("#challenge-late-fill [data-pick=fix]");
  await click("#challenge-late-fill .fixing .primary");
  await click(".comparison button.cell");
}

const showing = (fragment, selector) => async (page, file) => {
  await open(page, file + fragment);
  await expect(page.locator(selector).first()).toBeVisible();
};

/** Each is the name of its file, and the way to show it. */
const PAGES = {
  "every piece": [
    "index",
    async (page, file) => {
      await open(page, `${file}?list=read-all`);
      await openEverything(page);
      await page.evaluate(useEveryFigure);
    },
  ],
  "the start, with its map": ["index", showing("", ".onward .map")],
  "the map of challenges": ["index", showing("#challenges", "#challenges .map")],
  "the glossary": ["index", showing("#glossary", ".glossary dt")],
  "Read all scenarios": ["read-all", (page, file) => page.goto(file)],
  "the teacher's page": ["teacher", showing("", "#homework[data-live]")],
};

for (const [name, [file, visit]] of Object.entries(PAGES)) {
  for (const [language, suffix] of Object.entries(LANGUAGES)) {
    test(`${name} in ${language}, with everything open, passes axe in both themes and fits 320 px`, async ({
      page,
    }) => {
      test.setTimeout(900_000);
      await visit(page, `${file}${suffix}.html`);
      await openEverything(page);
      expect((await page.content()).match(/.{0,80}⟦\?⟧/g), "missing messages").toBeNull();
      for (const [colorScheme, width] of [
        ["light", 1280],
        ["dark", 1280],
        ["dark", 320],
      ]) {
        await page.emulateMedia({ colorScheme });
        await page.setViewportSize({ width, height: 640 });
        // A resize can leave any control half under the sticky bar, which axe takes for a small target.
        await page.evaluate(() => scrollTo({ top: 0, behavior: "instant" }));
        // Colours in mid-fade are not the ones that are read.
        await page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
        expect(await axeViolations(page), colorScheme).toEqual([]);
      }
    });
  }
}

test("the Embed dialog passes axe", async ({ page }) => {
  await open(page);
  await share(piece(page, "first-bug"), "Embed");
  expect(await axeViolations(page, "dialog")).toEqual([]);
});

test("a long unbroken title in the lab fits 320 px in every panel", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await open(page, "#lab");
  const lab = piece(page, "lab");
  await lab.getByText("Slow requests, faults and other readers").click();
  await lab.getByLabel("Title for writes").fill("W".repeat(500));
  await press(lab, "Write", "Read");
  for (const name of ["Code", "JSON", "Ledger"]) {
    await press(lab, name);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBeLessThanOrEqual(320);
  }
});

test("the first Tab offers a way past the header", async ({ page }) => {
  await open(page);
  await page.keyboard.press("Tab");
  await expect(page.getByRole("link", { name: "Skip to the lesson" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("main")).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(page.getByRole("main").locator(":focus")).toHaveCount(1);
});
