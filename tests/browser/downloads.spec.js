// A download that fails, hangs or brings something else says so, and can be tried again.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { dist, expect, test } from "./support/fixtures.js";
import { BAD_DOWNLOADS, button, named, piece, press } from "./support/lesson.js";

test.use({ allowPageErrors: true });

async function expectRecovery(page, file) {
  await expect(page.getByRole("alert")).toContainText("did not download");
  await expect(page.locator("body")).not.toContainText(/⟦|WebAssembly is blocked/, { useInnerText: true });
  await page.unrouteAll();
  await press(page, "Try again");
  await expect(button(piece(page, "lab"), "Read"), file).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
}

for (const file of ["app_bg.wasm", "lesson.en.json", "app.js", "view.chapter-readers.en.json"]) {
  for (const [fault, serve] of Object.entries(BAD_DOWNLOADS)) {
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
  await page.route(named("app_bg.wasm"), () => {});
  await Promise.all([page.waitForRequest(/app_bg/), page.goto("./#lab")]);
  await page.clock.fastForward(21_000);
  await expectRecovery(page, "app_bg.wasm");
});

for (const file of ["search_bg.wasm", "whole.ru.json"]) {
  test(`homework is not made when ${file} is half there`, async ({ page }) => {
    const downloads = [];
    page.on("download", (download) => downloads.push(download));
    await page.route(named(file), BAD_DOWNLOADS["is half there"]);
    await page.goto("teacher.html");
    await press(page, "All challenges", "Download SCORM zip");
    await expect(page.locator("main")).toContainText("did not download completely");
    await page.unrouteAll();
    await press(page, "Download SCORM zip");
    await expect(page.locator("main")).toContainText("Downloaded: ", { timeout: 25_000 });
    await expect.poll(() => downloads).toHaveLength(1);
  });
}

test("the site opened from disk says that it needs a web server, and leads to the text", async ({ page }) => {
  await page.goto(pathToFileURL(join(dist, "index.html")).href);
  await expect(page.getByRole("alert")).toContainText("needs a web server");
  await page.getByRole("alert").getByRole("link").click();
  await expect(piece(page, "late-fill").locator(".steps")).toBeVisible();
});
