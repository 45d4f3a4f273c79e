import { unzipSync } from "fflate";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "./fixtures.js";
import { choose } from "./lab.js";
import { piece, press, started } from "./lesson.js";
import { serve } from "./server.js";

const PACKAGES = resolve(process.env.PACKAGES || fileURLToPath(new URL("../../../packages", import.meta.url)));

/** The path of one of the packages under test. */
export function packaged(name) {
  const path = join(PACKAGES, name);
  if (!existsSync(path)) throw new Error(`There is no ${path}. Run scripts/package, or set PACKAGES to its output.`);
  return path;
}

/** A zip's files: their bytes, by name. */
export const unzipped = (path) => unzipSync(readFileSync(path));

export const htmlPage = (body) => `<!doctype html><meta charset="utf-8"><title>A course</title>${body}`;

export const test = base.extend({
  // Writes files, given by name, into a new folder outside the checkout, and gives the folder.
  // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern.
  folderOf: async ({}, use) => {
    const scratch = mkdtempSync(join(tmpdir(), "cache-lesson-"));
    await use((files) => {
      const folder = mkdtempSync(join(scratch, "files-"));
      for (const [name, content] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), content);
      }
      return folder;
    });
    rmSync(scratch, { recursive: true });
  },

  // Serves a folder, or files given by name, on an origin of their own, and gives the address.
  publish: async ({ folderOf }, use) => {
    const servers = [];
    await use(async (files, options) => {
      servers.push(await serve(typeof files === "string" ? files : folderOf(files), options));
      return servers.at(-1).url;
    });
    for (const server of servers) await server.close();
  },
});

export const frameIn = async (iframe) => (await iframe.elementHandle()).contentFrame();

export const heightOf = (iframe) => iframe.evaluate((element) => element.clientHeight);

/** Waits until an iframe is exactly as high as what it shows, and gives that height. */
export async function fitted(iframe) {
  await iframe.scrollIntoViewIfNeeded();
  const root = iframe.contentFrame().locator("html");
  await expect(root.locator(".slot[data-live], .still").first()).toBeVisible();
  const content = () => root.evaluate((html) => Math.ceil(html.getBoundingClientRect().height));
  await expect.poll(async () => (await heightOf(iframe)) - (await content())).toBe(0);
  return heightOf(iframe);
}

/** A narrow page keeps the contents, with the settings, behind a button. */
export async function contentsOf(lesson) {
  await lesson.locator(".masthead").waitFor();
  const opener = lesson.locator(".contents > :not([open]) > summary");
  if (await opener.isVisible()) await opener.click();
  return lesson.locator("#contents");
}

/** Goes to a piece through the table of contents, and gives it once its figure has loaded. */
export async function goTo(lesson, id) {
  const link = lesson.locator(`#contents a[href="#${id}"]`);
  await started(lesson);
  // The contents list only the open chapter's pieces.
  if (!(await (await contentsOf(lesson)).locator(`li.here a[href="#${id}"]`).count())) {
    await lesson.locator(`#contents > li:has(a[href="#${id}"]) > a`).click();
    await contentsOf(lesson);
  }
  const folded = lesson.locator(`#contents details:not([open]):has(a[href="#${id}"]) > summary`);
  if (await folded.count()) await folded.click();
  await link.click();
  await expect(piece(lesson, id).locator("[data-live]").first()).toBeVisible();
  return piece(lesson, id);
}

export async function switchLanguage(lesson, code) {
  await contentsOf(lesson);
  await lesson.locator(`.masthead a[hreflang=${code}]`).click();
  await expect(lesson.locator(`html[lang=${code}] .masthead a[hreflang=${code}][aria-current]`)).toBeAttached();
}

/** Clicks through the start of the opening scenario, as far as its stale read. */
export async function playOpening(lesson) {
  await press(piece(lesson, "first-bug"), "Rename to “Coffee note”", "Read the note");
  await expect(piece(lesson, "first-bug")).toContainText("You got “Tea note” back");
}

/** Takes the four steps of "miss-then-hit". */
export async function playMissThenHit(lesson) {
  const scenario = piece(lesson, "miss-then-hit");
  if (await lesson.locator("#contents").count()) await goTo(lesson, "miss-then-hit");
  for (let step = 2; step <= 4; step += 1) await scenario.locator(".transport .primary").click();
  await press(scenario, "Skip the question");
  await expect(scenario).toContainText("What this run shows");
}

/** Answers "question-fill", in any language. */
export async function answerFillQuestion(lesson) {
  const question = await goTo(lesson, "question-fill");
  await question.locator('[data-pick="reloaded"]').click();
  await expect(question.locator(".verdict.right")).toBeVisible();
}

export const READ_OLD = ["Begin a read", "Reader 1: look up", "Reader 1: load"];
export const WRITE = ["Begin a write", "Writer 1: save", "Writer 1: delete the entry"];
export const FILL_AND_READ = ["Reader 1: store", "Begin a read", "Reader 2: look up"];

/** Solves a challenge that starts from plain cache-aside: a slow read stores after a write, and a lease stops it. */
export async function solveLateFill(challenge) {
  await press(challenge, ...READ_OLD, ...WRITE, ...FILL_AND_READ, "Now fix it");
  await choose(challenge, "Guard before storing", "require a lease");
  await press(challenge, "Check every order of steps");
  await expect(challenge.locator(".fixing")).toContainText("Fixed: ");
}
