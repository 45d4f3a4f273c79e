import { test as base, packaged } from "../../browser/support/hosting.js";
import { startWebKit } from "./webkit.js";
import { startXBlock } from "./xblock.js";

export { expect } from "@playwright/test";

export const test = base.extend({
  xblock: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern.
    async ({}, use) => {
      const xblock = await startXBlock();
      await use(xblock);
      await xblock.close();
    },
    { scope: "worker" },
  ],

  // Puts the lesson's SCORM package in a new unit.
  addUnit: ({ xblock }, use) => use((options) => xblock.addUnit(packaged("cache-lesson-scorm.zip"), options)),

  webkit: async ({ folderOf }, use) => {
    const webkit = await startWebKit(folderOf({}));
    await use(webkit);
    await webkit.close();
  },
});
