import { gzipSync } from "node:zlib";
import { expect, test } from "./support/fixtures.js";
import { holdBack, ledgerRows, open, openEverything, openPiece, piece, press } from "./support/lesson.js";

const [OPENING_BUDGET, LAB_BUDGET, CODE_BUDGET] = [60_000, 600_000, 650_000];

async function expectWithin(budget, page, urls) {
  expect(urls.filter((url) => new URL(url).origin !== new URL(page.url()).origin)).toEqual([]);
  const sizes = {};
  for (const url of urls) sizes[url] = gzipSync(await (await page.request.get(url)).body(), { level: 9 }).length;
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  expect(total, `gzipped bytes: ${JSON.stringify(sizes, null, 2)}`).toBeLessThanOrEqual(budget);
}

for (const file of ["index.html", "index.ru.html", "index.tr.html"]) {
  test(`the opening of ${file} responds within its gzipped budget`, async ({ page, requests }) => {
    const isNeeded = (url) => /(\.html|boot\.js)$/.test(url);
    await holdBack(page, (url) => !isNeeded(url.pathname));
    await page.goto(file, { waitUntil: "domcontentloaded" });
    await piece(page, "first-bug").locator(".transport .primary").click();
    await expect(page).toHaveURL(/#first-bug\/\w/);
    await expectWithin(OPENING_BUDGET, page, requests.filter(isNeeded));
  });
}

test("a link to the lab responds without its typeface, and is within its gzipped budget with it", async ({
  page,
  requests,
}) => {
  await page.route("**/*.woff2", (route) => route.fulfill({ status: 204 }));
  const lab = await openPiece(page, "lab");
  await press(lab, "Read");
  await expect(ledgerRows(lab)).toHaveCount(4);
  for (const ending of [".wasm", ".woff2"]) expect(requests).toContainEqual(expect.stringContaining(ending));
  await expectWithin(LAB_BUDGET, page, requests);
});

test("an English page downloads only the Latin letters of the typeface", async ({ page, requests }) => {
  await open(page, "#wrong-key/hit");
  await expect(piece(page, "wrong-key").getByText("Hoş geldiniz!")).toBeVisible();
  await page.evaluate(() => document.fonts.ready);
  expect(requests.flatMap((url) => url.match(/font-.*/) ?? [])).toEqual(["font-latin.woff2"]);
});

test("the editor and the interpreter stay within their gzipped budget", async ({ page, requests }) => {
  await openPiece(page, "code-first-delete");
  const forCode = () => requests.filter((url) => /editor|interpreter/.test(url));
  await expect.poll(forCode).toHaveLength(4);
  await expectWithin(CODE_BUDGET, page, forCode());
});

test("neither page requests anything outside the site's folder", async ({ page, baseURL, requests }) => {
  await open(page, "?list=read-all");
  await openEverything(page);
  await page.goto("read-all.html");
  await openEverything(page);
  expect(requests).toContain(`${baseURL}read-all.html`);
  expect(requests.filter((url) => !url.startsWith(baseURL))).toEqual([]);
});

test("the typeface loads, and the page uses it", async ({ page }) => {
  await open(page);
  const loaded = () =>
    page.evaluate(() => [...document.fonts].filter(({ status }) => status === "loaded").map(({ family }) => family));
  await expect.poll(loaded).toContain("Onest");
  await expect(page.locator("body")).toHaveCSS("font-family", /^Onest/);
});
