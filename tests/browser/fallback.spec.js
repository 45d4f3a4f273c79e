import { expect, test } from "./support/fixtures.js";
import { holdBack, lessonData, piece, started, unfold } from "./support/lesson.js";

const WASM = /\.wasm(\?|$)/;

const readAll = (scope) => scope.getByRole("link", { name: "Read all scenarios" });

async function expectOpeningText(page) {
  await expect(page.getByRole("heading", { level: 1 })).toBeInViewport();
  await expect(
    piece(page, "chapter-start").getByText("This is a hands-on lesson on cache invalidation."),
  ).toBeInViewport();
}

test.describe("with script off", () => {
  test.use({ javaScriptEnabled: false });

  test("the lesson says so and offers the full text", async ({ page }) => {
    await page.goto("./");
    await expectOpeningText(page);
    // Playwright's search by text passes over noscript.
    const notice = page.locator("noscript p");
    await expect(notice).toBeVisible();
    expect(await notice.textContent()).toContain("JavaScript is blocked");
    await notice.locator("a").click();
    await expect(page).toHaveURL(/read-all\.html$/);
  });

  test("Read all scenarios has every piece, step and option", async ({ page }) => {
    await page.goto("./");
    const { pieces } = await lessonData(page);
    await readAll(page.getByRole("banner")).click();
    await expect(page.locator(".piece")).toHaveCount(pieces.length);
    // One query for all the pieces, because each query of this long page is slow.
    const found = await page.locator(".piece").evaluateAll((texts) => {
      const shown = (text, selector) => [...text.querySelectorAll(selector)].filter((each) => each.offsetHeight > 0);
      return texts.map((text) => [
        text.id,
        {
          hasHeading: shown(text, ":scope > :is(h2, h3)").length === 1,
          steps: shown(text, ".steps > li").length,
          verdicts: text.querySelectorAll(".verdict:is(.right, .wrong)").length,
        },
      ]);
    });
    const expected = pieces.map(({ id, steps, options }) => [
      id,
      {
        hasHeading: true,
        steps: steps.length,
        verdicts: options.length + steps.flatMap((step) => step.options).length,
      },
    ]);
    expect(Object.fromEntries(found)).toEqual(Object.fromEntries(expected));
    await expect(page.locator("button"), "buttons that need script").toHaveCount(0);
    await expect(page.locator("#first-frames, [data-slot]")).toHaveCount(0);
  });

  test("Read all scenarios keeps answers behind folds that open", async ({ page }) => {
    await page.goto("read-all.html#question-fill");
    const question = piece(page, "question-fill");
    await expect(question.getByText("Right.")).toBeHidden();
    await unfold(question, "Answers");
    await expect(question.getByText("Right.")).toBeVisible();
  });
});

test("with no WebAssembly in the browser, the lesson says so and each figure leads to its text", async ({ page }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("WebAssembly is blocked");
  await page.locator("#contents a[href='#chapter-races']").click();
  await expect(piece(page, "late-fill").locator(".picture")).toBeVisible();
  await piece(page, "late-fill").getByRole("link", { name: "Read it as text" }).click();
  await expect(page).toHaveURL(/read-all\.html#late-fill$/);
  await expect(piece(page, "late-fill")).toBeInViewport();
});

test("the opening text is there while the wasm is held back", async ({ page }) => {
  const release = await holdBack(page, WASM);
  await page.goto("./", { waitUntil: "domcontentloaded" });
  await expectOpeningText(page);
  await expect(readAll(page.getByRole("banner"))).toBeInViewport();
  expect(await page.evaluate(() => "cacheLesson" in window)).toBe(false);

  release();
  await started(page);
  await expect(piece(page, "first-bug").getByRole("button", { name: "Rename to" })).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});
