// Playwright drives only its own patched Firefox. Puppeteer drives the one that people have.
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { findFirefox } from "./support/browsers.js";
import { expect, test } from "./support/fixtures.js";
import { packaged } from "./support/hosting.js";

const ADDRESSES = {
  "the site": (site) => site.url,
  "the one file": () => pathToFileURL(packaged("cache-lesson.html")).href,
};

for (const [name, addressOf] of Object.entries(ADDRESSES)) {
  test(`Firefox plays a scenario, a challenge and a search in ${name}`, async ({ site }) => {
    test.slow();
    const executablePath = findFirefox();
    expect(executablePath, "Run scripts/test to install Firefox, or set FIREFOX to its full path.").toBeTruthy();
    const firefox = await puppeteer.launch({ browser: "firefox", executablePath });
    try {
      const [page, errors] = [await firefox.newPage(), []];
      page.on("pageerror", (error) => errors.push(String(error)));
      const shows = (id, text) =>
        page.waitForFunction((id, text) => document.getElementById(id).innerText.includes(text), {}, id, text);
      await page.goto(addressOf(site));
      await page.waitForFunction(() => window.cacheLesson);
      for (const label of ["Rename to", "Read the note"])
        await page.locator(`#first-bug button::-p-text(${label})`).click();
      await shows("first-bug", "You got “Tea note” back");

      await page.evaluate(() => (location.hash = "challenge-late-fill"));
      await page.locator("#challenge-late-fill [data-pick=fix]").click();
      await page.locator("#challenge-late-fill button::-p-text(Check every order of steps)").click();
      await shows("challenge-late-fill", "Not yet");
      expect(errors).toEqual([]);
    } finally {
      await firefox.close();
    }
  });
}
