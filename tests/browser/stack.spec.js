import { readFileSync, readdirSync } from "node:fs";
import { expect, test } from "./support/fixtures.js";
import { lessonData, open, openPiece, press, started, unfold } from "./support/lesson.js";

const RECIPES = new URL("../../recipes/", import.meta.url);
const PASTE = "HTTP/2 200\ncache-control: max-age=600\nage: 590\nvary: <img src=x>, Origin\nset-cookie: id=SECRET";

test("the page shows and copies each recipe's own file", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const [recipes, shown] = [await openPiece(page, "recipes"), new Set()];
  for (const recipe of await recipes.locator(".chooser button").all()) {
    await recipe.click();
    for (const tab of await recipes.locator(".files button").all()) {
      await tab.click();
      const name = await tab.textContent();
      await press(recipes, "Copy this file");
      await expect
        .poll(() => page.evaluate(() => navigator.clipboard.readText()))
        .toBe(readFileSync(new URL(name, RECIPES), "utf8"));
      expect(await recipes.locator("pre").textContent()).toBe(readFileSync(new URL(name, RECIPES), "utf8"));
      shown.add(name);
    }
  }
  expect([...shown].sort()).toEqual(
    readdirSync(RECIPES).filter((name) => /\.(js|lua)$/.test(name) && name !== "replay.js"),
  );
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
  expect(await headers.locator(".pair > :last-child").innerHTML()).not.toMatch(/SECRET|img/);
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
    findings: [{ code: "shared-cookie" }],
  });
  await expect(read(7)).rejects.toThrow(/no response header/);
  await expect(read("a".repeat(2 ** 20 + 1))).rejects.toThrow(/1 MiB/);
});
