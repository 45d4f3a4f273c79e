import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser/support/browsers.js";

// Playwright empties its output folder at the start, so runs at the same time each need their own.
// Workers load this file again and inherit the name.
process.env.BROWSER_TEST_RUN ??= `run-${process.pid}`;

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "*.spec.js",
  outputDir: `test-results/${process.env.BROWSER_TEST_RUN}`,
  fullyParallel: true,
  workers: 2,
  retries: 0,
  // These limits only end a test that hangs. The benchmarks measure speed.
  timeout: 60_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    browserName: "chromium",
    launchOptions: launchOptions(),
    screenshot: "only-on-failure",
  },
});
