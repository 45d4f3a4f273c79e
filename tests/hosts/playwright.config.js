import { defineConfig } from "@playwright/test";
import browserTests from "../../playwright.config.js";

export default defineConfig({
  ...browserTests,
  testDir: ".",
  outputDir: `../../${browserTests.outputDir}`,
  // The WebKit windows would share one display, and so one keyboard focus.
  workers: 1,
  // These only bound a failure. WebKit draws in software here, and the XBlock serves one request at a time.
  timeout: 120_000,
  use: { ...browserTests.use, actionTimeout: 30_000 },
  expect: { timeout: 30_000 },
});
