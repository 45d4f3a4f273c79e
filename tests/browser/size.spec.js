import { gzipSync } from "node:zlib";
import { expect, test } from "./support/fixtures.js";
import { announcer, open, openEverything, piece } from "./support/lesson.js";

const BUDGET = 250_000;
const SECOND_STEP = { "index.html": "Step 2 of", "index.ru.html": "Шаг 2 из", "index.tr.html": "Adım 2 / " };

for (const [file, secondStep] of Object.entries(SECOND_STEP)) {
  test(`the first load of ${file} is within its gzipped budget`, async ({ page, request, requests }) => {
    await open(page, file);
    await piece(page, "first-bug").locator(".transport .primary").click();
    await expect(announcer(page)).toContainText(secondStep);

    const urls = [...requests];
    expect(urls).toContainEqual(expect.stringContaining(".wasm"));
    expect(urls.filter((url) => new URL(url).origin !== new URL(page.url()).origin)).toEqual([]);
    let total = 0;
    for (const url of urls) {
      const bytes = gzipSync(await (await request.get(url)).body(), { level: 9 }).length;
      console.log(`${String(bytes).padStart(8)}  ${new URL(url).pathname}`);
      total += bytes;
    }
    console.log(`${String(total).padStart(8)}  gzipped bytes in all, of ${BUDGET}`);
    expect(total).toBeLessThanOrEqual(BUDGET);
  });
}

test("neither page requests anything outside the site's folder", async ({ page, baseURL, requests }) => {
  await open(page);
  await openEverything(page);
  await page.goto("read-all.html");
  await openEverything(page);
  expect(requests).toContain(`${baseURL}read-all.html`);
  expect(requests.filter((url) => !url.startsWith(baseURL))).toEqual([]);
});
