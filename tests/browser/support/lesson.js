import AxeBuilder from "@axe-core/playwright";
import { readFileSync } from "node:fs";
import { expect } from "./fixtures.js";

export const CASES = new URL("../../cases/", import.meta.url);
const AXE_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];

export const readCase = (path) => JSON.parse(readFileSync(new URL(path, CASES), "utf8"));

export const started = (page) => page.waitForFunction(() => window.cacheLesson);

/** Opens the lesson, at a fragment or query if one is given, and waits for the wasm and the view. */
export async function open(page, address = "") {
  await page.goto(`./${address}`);
  // A new fragment alone loads no page. The router fills in its entry of the history once its view is shown.
  await page.waitForFunction(() => window.cacheLesson && history.state);
}

export const BAD_DOWNLOADS = {
  "is refused": (route) => route.abort(),
  "is a sign-in page": (route) => route.fulfill({ contentType: "text/html", body: "<!doctype html><h1>Sign in</h1>" }),
  "is half there": async (route) => {
    const response = await route.fetch();
    const body = await response.body();
    await route.fulfill({ contentType: response.headers()["content-type"], body: body.subarray(0, body.length / 2) });
  },
};

export const named = (file) => (url) => url.pathname.endsWith(`/${file}`);

/** Holds these downloads back, until the function that it gives is called. */
export async function holdBack(page, files) {
  let release;
  const released = new Promise((resume) => (release = resume));
  await page.route(files, (route) => released.then(() => route.continue()));
  return release;
}

/** The address of a file that the site's pages fetch. */
export const siteFile = async (request, name) => `v-${await (await request.get("version.txt")).text()}/${name}`;

/** The pieces that the page's scripts know of, with what each counts towards. */
export const outlinePieces = async (page) => JSON.parse(await page.locator("#outline").textContent()).pieces;

/** A piece as the build writes it, with its kind and its content beside its other fields. */
function flattened({ content, ...fields }) {
  const [kind, inside] = typeof content === "string" ? [content, {}] : Object.entries(content)[0];
  return {
    steps: [],
    options: [],
    ...(kind === "challenge" ? { challenge: inside } : Array.isArray(inside) ? { list: inside } : inside),
    ...inside.mend,
    ...fields,
    kind,
  };
}

/** The page's lesson: its pieces, chapters and designs, and `say(key, values)` for a message as plain text. */
export async function lessonData(page) {
  const file = await siteFile(page.request, `whole.${await page.locator("html").getAttribute("lang")}.json`);
  const lesson = await (await page.request.get(file)).json();
  const [pieces, designs] = [lesson.pieces.map(flattened), Object.fromEntries(lesson.designs)];
  const words = await page.locator("html").evaluate((_, words) => {
    const holder = document.createElement("template");
    for (const [key, html] of Object.entries(words)) {
      holder.innerHTML = html;
      words[key] = holder.content.textContent.trim();
    }
    return words;
  }, lesson.words);
  return {
    pieces,
    designs,
    chapters: lesson.chapters,
    say(key, values = {}) {
      if (!words[key]) throw new Error(`The lesson has no message ${key}.`);
      return words[key].replace(/\{(\w+)\}/g, (placeholder, name) => values[name] ?? placeholder);
    },
    ofKind(kind) {
      const found = pieces.filter((each) => each.kind === kind);
      expect(found, `pieces of kind ${kind}`).not.toEqual([]);
      return found;
    },
  };
}

export const shownPieces = (page) => page.locator(".piece").evaluateAll((pieces) => pieces.map(({ id }) => id));
export const piece = (page, id) => page.locator(`[id="${id}"]`);
export const contentsLink = (page, id) => page.locator(`#contents a[href="#${id}"]`);
export const announcer = (page) => page.locator("#announcer");
export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const ledgerRows = (scope) => scope.getByRole("table", { name: "Ledger" }).getByRole("rowheader");

/** Opens the lesson at a piece, and gives the piece once its figure has loaded. */
export async function openPiece(page, id) {
  await open(page, `#${id}`);
  await expect(piece(page, id).locator("[data-live]")).toBeVisible();
  return piece(page, id);
}

/** The ids of the pieces that the table of contents marks as done. */
export const doneMarks = (page) =>
  page.locator("#contents a[data-done]").evaluateAll((links) => links.map((link) => link.hash.slice(1)));

/** Clicks the buttons with these names, in order. */
export async function press(scope, ...names) {
  for (const name of names) await button(scope, name).click();
}

/** Opens the fold with this summary, and gives the fold. */
export async function unfold(scope, summary) {
  const control = scope.locator("summary").filter({ hasText: summary });
  const fold = control.locator("..");
  if (!(await fold.evaluate((details) => details.open))) await control.click();
  return fold;
}

/** Presses Embed or Full screen under a figure. */
export const share = async (figure, name) => press(await unfold(figure, /^Share$/), name);

/** Takes a scenario to its last step, past its question. */
export async function toLastStep(scenario) {
  await scenario.getByRole("slider").press("End");
  await press(scenario, "Skip the question");
  await scenario.getByRole("slider").press("End");
}

/** Runs in the page. Opens what is closed, and counts what was closed or is not yet built. */
function openOneLayer() {
  const closed = document.querySelectorAll("main details:not([open]), main button[aria-expanded=false]");
  for (const element of closed) {
    if (element.matches("details")) element.open = true;
    else element.click();
  }
  // A fold's figure and content are built after it opens.
  const unbuilt = document.querySelectorAll("[data-slot]:not([data-live]), main details:not(:has(> :not(summary)))");
  return closed.length + unbuilt.length;
}

/** Opens every fold and answer on the page, and those that appear inside them. `?list=read-all` puts every piece there. */
export async function openEverything(page) {
  await expect.poll(() => page.evaluate(openOneLayer), { intervals: [50], timeout: 20_000 }).toBe(0);
}

/** Axe's findings, each as its rule and the elements at fault. */
export async function axeViolations(page, selector) {
  // Legacy mode spares a second page for each check. It only differs for frames, and there are none.
  const axe = new AxeBuilder({ page })
    .options({ resultTypes: ["violations"] })
    .withTags(AXE_TAGS)
    .setLegacyMode();
  const { violations } = await (selector ? axe.include(selector) : axe).analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`));
}

export const play = (page, scenario) => page.evaluate((input) => window.cacheLesson.play(input), scenario);

/** Clicks the scope's Download JSON, and gives the file's content. */
export async function downloaded(scope) {
  const [download] = await Promise.all([scope.page().waitForEvent("download"), press(scope, "Download JSON")]);
  return JSON.parse(readFileSync(await download.path(), "utf8"));
}

/** Opens the lesson at a choice, and picks its right option or a wrong one. */
export async function answer(page, { id, options }, { right }) {
  const option = options.find((each) => each.right === right);
  await (await openPiece(page, id)).locator(`[data-pick="${option.id}"]`).click();
}

export const check = (page, scenario) => page.evaluate((input) => window.cacheLesson.check(input), scenario);

/** The word that a list of verdicts has for the promise with this name. */
export const verdictOf = (scope, promise) =>
  scope.locator(".verdicts > li").filter({ hasText: promise }).locator(".tag");

/** Expects the scope to show a trace of this many moves, whose last one breaks the promise. */
export async function expectTrace(scope, promise, moves) {
  const trace = scope.locator(".trace");
  await expect(trace).toContainText(`The shortest way to break “${promise}” (moves: ${moves})`);
  await trace.getByRole("slider").press("End");
  await expect(trace.locator(".narration")).toContainText(promise);
  await press(trace, "Back");
  await expect(trace.locator(".narration")).not.toContainText(promise);
}
