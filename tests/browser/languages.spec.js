import { expect } from "./support/fixtures.js";
import { answerFillQuestion, goTo, switchLanguage, test } from "./support/hosting.js";
import { doneMarks, lessonData, open, openEverything, openPiece, piece, press, started } from "./support/lesson.js";

async function expectPage(page, file, language) {
  await expect(page.locator("html")).toHaveAttribute("lang", language);
  expect(new URL(page.url()).pathname.split("/").at(-1)).toBe(file);
}

test("?lang leads to that language's page, with the rest of the address", async ({ page }) => {
  await page.goto("./?lang=ru&theme=dark#late-fill");
  await expectPage(page, "index.ru.html", "ru");
  await expect(page).toHaveURL(/\?theme=dark#late-fill$/);
  await page.goto("read-all.html?lang=TR");
  await expectPage(page, "read-all.tr.html", "tr");
});

test.describe("in a Turkish browser", () => {
  test.use({ locale: "tr-TR" });

  test("the address decides, then the last choice, then the browser", async ({ page }) => {
    await page.goto("./");
    await expectPage(page, "index.tr.html", "tr");
    await switchLanguage(page, "ru");
    await page.goto("./");
    await expectPage(page, "index.ru.html", "ru");
    await open(page, "index.tr.html");
    await expectPage(page, "index.tr.html", "tr");
    await open(page, "?lang=en");
    await expectPage(page, "", "en");
  });
});

test("switching keeps the step, the lab's run and the progress", async ({ page }) => {
  const rows = piece(page, "lab").locator(".ledger tbody tr");
  await press(await openPiece(page, "lab"), "Read", "Write");
  const count = await rows.count();
  await answerFillQuestion(page);
  const scenario = await goTo(page, "miss-then-hit");
  await scenario.locator(".transport .primary").click();
  const step = await scenario.getByRole("slider").inputValue();

  await page.locator("#contents a[hreflang=ru]").click();
  await expectPage(page, "index.ru.html", "ru");
  await started(page);
  await expect(scenario.getByRole("slider")).toHaveValue(step);
  await expect(scenario.getByRole("heading").first()).toBeInViewport();
  await expect.poll(() => doneMarks(page)).toEqual(["question-fill"]);
  await goTo(page, "lab");
  await expect(rows).toHaveCount(count);
});

test("only the language in use is downloaded", async ({ page, requests }) => {
  test.slow();
  await open(page, "index.tr.html?list=read-all");
  await openEverything(page);
  const files = requests.map((url) => new URL(url).pathname.split("/").at(-1));
  const views = (await lessonData(page)).chapters
    .slice(1)
    .flatMap(({ id }) => [`view.chapter-${id}.tr.json`, `view.chapter-${id}-steps.tr.json`]);
  expect(files.filter((file) => /\.(html|json)$/.test(file)).sort()).toEqual(
    ["index.tr.html", "lesson.tr.json", ...views].sort(),
  );
});

test("the Russian page speaks Russian in controls, announcements and errors", async ({ page }) => {
  await open(page, "index.ru.html?list=read-all#lab/1/broken");
  await expect(piece(page, "lab").locator(".status")).toContainText(/[а-я]{4}/);
  await piece(page, "lab").locator(".main-actions button").first().click();
  await expect(page.locator("#announcer")).toContainText(/[а-я]{4}/);
  await openEverything(page);
  const labels = await page
    .locator("main :is(.buttons, .transport, .main-actions):not(.segments) > button")
    .allInnerTexts();
  expect(labels.length).toBeGreaterThan(100);
  const names = ["JavaScript", "Python", "program.js", "examples.json"];
  expect(labels.filter((label) => /[a-z]{3}/.test(label) && !/[а-яА-Я]/.test(label))).toEqual(names);
  for (const link of await page.locator("a[hreflang]").all())
    await expect(link).toHaveAttribute("lang", await link.getAttribute("hreflang"));
});
