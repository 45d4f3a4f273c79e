import { readFileSync, readdirSync } from "node:fs";
import { checked } from "./support/exercises.js";
import { expect, test } from "./support/fixtures.js";
import { lessonData, open, openPiece, piece, press, started, unfold } from "./support/lesson.js";

const RECIPES = new URL("../../recipes/", import.meta.url);
const PASTE = "HTTP/2 200\ncache-control: max-age=600\nage: 590\nvary: <img src=x>, Origin\nset-cookie: id=SECRET";

test("the page shows and copies each recipe's own files in both languages, without type comments", async ({
  page,
  context,
}) => {
  test.slow();
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const [recipes, shown] = [await openPiece(page, "recipes"), new Set()];
  await expect(recipes.locator(".chooser button")).toHaveCount(3);
  await unfold(recipes, "Two more recipes");
  await expect(recipes.locator(".chooser button")).toHaveCount(5);
  for (const recipe of await recipes.locator(".chooser button").all()) {
    await recipe.click();
    for (const language of ["JavaScript", "Python"]) {
      await press(recipes, language);
      await expect(recipes.locator(".files button").first()).toHaveText(language === "Python" ? /\.py$/ : /\.js$/);
      for (const name of (await recipes.locator(".files button").allTextContents()).filter(
        (name) => !shown.has(name),
      )) {
        const text = readFileSync(new URL(name, RECIPES), "utf8")
          .replace(/^ *\/\*\*[^]*?\*\/.*\n/gm, "")
          .trimStart();
        await press(recipes, name, "Copy this file");
        await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(text);
        expect(await recipes.locator("pre").textContent()).toBe(text);
        shown.add(name);
      }
    }
  }
  const files = [...readdirSync(RECIPES), ...readdirSync(new URL("python", RECIPES)).map((name) => `python/${name}`)];
  expect([...shown].sort()).toEqual(files.filter((name) => /\.(js|lua|py)$/.test(name) && name !== "replay.js").sort());
});

test("the generation recipe opens in the code checker, which finds no bug", async ({ page }) => {
  const recipes = await openPiece(page, "recipes");
  await press(recipes, "I must see my own edit, in lists too");
  await recipes.getByRole("link", { name: "Open this recipe in the code checker" }).click();
  await expect(piece(page, "own-code")).toContainText("This code came from a link.");
  await checked(piece(page, "own-code"), "found no bug with these example calls");
});

test("each item of the review that names an exercise shows its wrong and right code", async ({ page }) => {
  for (const file of ["index.html", "index.ru.html", "index.tr.html"]) {
    await page.goto(`${file}#review`);
    await expect(page.locator("#review li:has(a[href^='#code-'])")).toHaveCount(11);
    await expect(page.locator("#review li .example .right pre")).toHaveCount(11);
  }
});

test("each of the CDN's runs ends in its point, which goes when the learner leaves the run", async ({ page }) => {
  const cdn = await openPiece(page, "cdn");
  const { ofKind, say } = await lessonData(page);
  for (const { id, steps } of ofKind("cdn")[0].list) {
    await press(cdn, say(`piece.cdn.tour.${id}.title`));
    for (let left = steps.length; left > 0; left -= 1) {
      await expect(cdn.locator(".verdict")).toHaveCount(0);
      await cdn.locator(".stepping .primary").press("Enter");
    }
    await expect(cdn.locator(".verdict")).toHaveText(say(`piece.cdn.tour.${id}.proves`));
  }
  await page.reload();
  await expect(cdn.locator(".verdict")).toBeVisible();
  await press(await unfold(cdn, "Try your own"), "Purge the CDN");
  await expect(cdn.locator(".verdict")).toHaveCount(0);
  await press(cdn, "Undo");
  await expect(cdn.locator(".verdict")).toBeVisible();
});

test("the guest gets the editor's page from the CDN, and keeps it through a purge", async ({ page }) => {
  const cdn = await openPiece(page, "cdn");
  await press(cdn, "The editor opens it", "The guest opens it");
  await expect(cdn.locator("[data-view=response]")).toContainText(/Age: 0\s+Tea note \(v2, editor\)/);
  await press(cdn, "Send Cache-Control: private", "Purge the CDN", "The guest opens it");
  await expect(cdn.locator(".said")).toHaveText(
    "The browser reuses its own copy, and sends no request. The guest sees the editor's page.",
  );
});

test("pasted headers are explained as text, with no request and no cookie kept", async ({ page, requests }) => {
  const headers = await openPiece(page, "headers");
  const before = requests.length;
  await headers.getByRole("textbox").fill(PASTE);
  await expect(headers.locator(".holders")).toContainText("for another 10 s");
  await expect(headers.locator(".answers")).toContainText("request headers: origin.");
  expect(await headers.locator(".pair > :last-child").innerHTML()).not.toMatch(/SECRET|<img/);
  expect(requests).toHaveLength(before);

  await page.reload();
  await started(page);
  await expect(headers.locator(".holders")).toContainText("for another 10 s");
  expect(await page.evaluate(() => JSON.stringify([{ ...sessionStorage }, { ...localStorage }]))).not.toContain(
    "SECRET",
  );
  await headers.getByRole("textbox").fill("hello");
  await expect(headers.locator(".pair > :last-child .status")).toContainText("no response header");
  await expect(headers.locator(".holders")).toHaveCount(0);
});

test("cacheLesson.headers reads a response, and rejects bad input", async ({ page }) => {
  await open(page);
  const read = (text) => page.evaluate((text) => window.cacheLesson.headers(text), text);
  expect(await read(PASTE)).toMatchObject({
    age: 590,
    vary: ["origin"],
    shared: { stores: true, freshFor: 10 },
    findings: [{ code: "unreadable-value" }, { code: "shared-cookie" }, { code: "vary-may-be-ignored" }],
  });
  await expect(read(7)).rejects.toThrow(/no response header/);
  await expect(read("a".repeat(2 ** 20 + 1))).rejects.toThrow(/1 MiB/);
});
