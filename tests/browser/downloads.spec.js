// A download that fails, hangs or brings something else says so, and can be tried again.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { dist, expect, test } from "./support/fixtures.js";
import { button, piece, press } from "./support/lesson.js";

test.use({ allowPageErrors: true });

const FAULTS = {
  "is refused": (route) => route.abort(),
  "is a sign-in page": (route) => route.fulfill({ contentType: "text/html", body: "<!doctype html><h1>Sign in</h1>" }),
  "is half there": async (route) => {
    const response = await route.fetch();
    const body = await response.body();
    await route.fulfill({ contentType: response.headers()["content-type"], body: body.subarray(0, body.length / 2) });
  },
};
const named = (file) => (url) => url.pathname.endsWith(`/${file}`);

async function expectRecovery(page, file) {
  await expect(page.getByRole("alert")).toContainText("did not download");
  await expect(page.locator("body")).not.toContainText(/⟦|WebAssembly is blocked/, { useInnerText: true });
  await page.unrouteAll();
  await press(page, "Try again");
  await expect(button(piece(page, "lab"), "Read"), file).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
}

for (const file of ["page_bg.wasm", "words.en.json", "tools.js"]) {
  for (const [fault, serve] of Object.entries(FAULTS)) {
    test(`${file} ${fault}`, async ({ page, pageErrors }) => {
      await page.route(named(file), serve);
      await page.goto("./#lab");
      await expectRecovery(page, file);
      expect(pageErrors.filter((error) => error.startsWith("uncaught"))).toEqual([]);
    });
  }
}

test("a download that hangs is given up", async ({ page }) => {
  await page.clock.install();
  await page.route(named("tools_bg.wasm"), () => {});
  await Promise.all([page.waitForRequest(/tools_bg/), page.goto("./#lab")]);
  await page.clock.fastForward(21_000);
  await expectRecovery(page, "tools_bg.wasm");
});

for (const file of ["search_bg.wasm", "lesson.ru.json"]) {
  test(`homework is not made when ${file} is half there`, async ({ page }) => {
    const downloads = [];
    page.on("download", (download) => downloads.push(download));
    await page.route(named(file), FAULTS["is half there"]);
    await page.goto("teacher.html");
    await press(page, "All challenges", "Download SCORM zip");
    await expect(page.locator("main")).toContainText("did not download whole");
    await page.unrouteAll();
    await press(page, "Download SCORM zip");
    await expect(page.locator("main")).toContainText("Downloaded: ", { timeout: 25_000 });
    await expect.poll(() => downloads).toHaveLength(1);
  });
}

test("the site opened from disk says that it needs a web host, and leads to the text", async ({ page }) => {
  await page.goto(pathToFileURL(join(dist, "index.html")).href);
  await expect(page.getByRole("alert")).toContainText("needs a web host");
  await page.getByRole("alert").getByRole("link").click();
  await expect(piece(page, "late-fill").locator(".steps")).toBeVisible();
});
