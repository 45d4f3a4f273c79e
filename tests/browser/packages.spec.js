import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { passFirstDelete } from "./support/exercises.js";
import { expect } from "./support/fixtures.js";
import {
  frameIn,
  goTo,
  htmlPage,
  packaged,
  playOpening,
  solveLateFill,
  switchLanguage,
  test,
  unzipped,
} from "./support/hosting.js";
import { ledgerRows, piece, press, started } from "./support/lesson.js";

const oneFile = () => packaged("cache-lesson.html");
const site = () => unzipped(packaged("cache-lesson-site.zip"));

/** Uses the app, the search and the interpreter, then goes to the text version. */
async function useLesson(lesson) {
  await started(lesson);
  await playOpening(lesson);
  await passFirstDelete(await goTo(lesson, "code-first-delete"));
  await solveLateFill(await goTo(lesson, "challenge-late-fill"));
  await lesson.getByRole("banner").getByRole("link", { name: "Read all scenarios" }).click();
  await expect(lesson.locator("main.still #late-fill .steps")).toBeVisible();
}

test("the one file works from disk, and asks for nothing else", async ({ page, requests }) => {
  const address = pathToFileURL(oneFile()).href;
  await page.goto(address);
  await useLesson(page);
  // Another page or language is the same file with a query.
  expect(requests.filter((url) => url.split("?")[0] !== address && !url.startsWith("data:"))).toEqual([]);
  await page.getByRole("banner").locator("a[data-page=index]:not([hreflang])").click();
  await expect(piece(page, "challenge-late-fill")).toContainText("Fixed: ");
});

test("the one file works in a sandboxed frame, and keeps its work across languages", async ({ page, publish }) => {
  const course = htmlPage(`<iframe sandbox="allow-scripts" src="lesson.html" width="1200" height="700"></iframe>`);
  await page.goto(await publish({ "index.html": course, "lesson.html": readFileSync(oneFile()) }));
  const lesson = await frameIn(page.locator("iframe"));
  await press(await goTo(lesson, "lab"), "Read");
  const rows = await ledgerRows(piece(lesson, "lab")).count();
  for (const language of ["ru", "tr", "en"]) await switchLanguage(lesson, language);
  await expect(ledgerRows(piece(lesson, "lab"))).toHaveCount(rows);
  await goTo(lesson, "first-bug");
  await useLesson(lesson);
});

test.describe("with script off", () => {
  test.use({ javaScriptEnabled: false });

  test("the one file is the lesson as text", async ({ page }) => {
    await page.goto(pathToFileURL(oneFile()).href);
    await expect(page.locator("#late-fill .steps")).toBeVisible();
    await expect(page.locator("a[data-page]:visible")).toHaveCount(0);
  });
});

const HOSTS = {
  "with the wrong type for wasm": { mimeTypes: { ".wasm": "application/octet-stream" } },
  "under a strict script policy": { headers: { "Content-Security-Policy": "script-src 'self' 'wasm-unsafe-eval'" } },
};

for (const [name, options] of Object.entries(HOSTS)) {
  test(`the unpacked site zip works under a sub-path, ${name}`, async ({ page, publish, requests }) => {
    const address = await publish(site(), options);
    await page.goto(address);
    await useLesson(page);
    expect(requests.filter((url) => !url.startsWith(address))).toEqual([]);
    expect(
      requests.filter((url) => /teacher|packer/.test(url)),
      "the teacher's code",
    ).toEqual([]);
  });
}
