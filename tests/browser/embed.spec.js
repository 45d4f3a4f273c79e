import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { dist, expect } from "./support/fixtures.js";
import {
  test as base,
  fitted,
  frameIn,
  goTo,
  heightOf,
  htmlPage,
  playMissThenHit,
  solveLateFill,
} from "./support/hosting.js";
import { choose } from "./support/lab.js";
import {
  button,
  ledgerRows,
  lessonData,
  open,
  openPiece,
  press,
  share,
  shownPieces,
  started,
  toLastStep,
  unfold,
} from "./support/lesson.js";

const LISTENERS = `<script>
  const [heard, progress] = [[], []];
  addEventListener("message", ({ data }) => heard.push(data));
  addEventListener("cache-lesson:progress", ({ target, detail }) => progress.push({ frame: target.id, ...detail }));
</script>`;
const GAP = `<div style="height: 1500px"></div>`;

const test = base.extend({
  // Opens a course page on another origin. It keeps the messages and the progress events that it gets.
  host: ({ page, publish }, use) =>
    use(async (body) => page.goto(await publish({ "index.html": htmlPage(LISTENERS + body) }))),
  iframe: ({ baseURL }, use) =>
    use(
      (options, id = "lesson") =>
        `<iframe id="${id}" src="${baseURL}?${options}" data-cache-lesson width="900" height="450"></iframe>`,
    ),
  script: ({ baseURL }, use) => use(`<script async src="${baseURL}embed.js"></script>`),
  // Opens a course page with one embed and embed.js, and gives the embed's frame.
  embed: ({ page, host, iframe, script }, use) =>
    use(async (options) => {
      await host(iframe(options) + script);
      await fitted(page.locator("iframe"));
      return frameIn(page.locator("iframe"));
    }),
});

const heard = (page) => page.evaluate("heard");
const progress = (page) => page.evaluate("progress");
const navigation = (frame) => frame.locator(".masthead, nav, button[data-embed]");

const OPTIONS = "theme=dark&lang=tr&motion=off";

async function expectOptionsAndNoNavigation(frame) {
  await expect(frame.locator("html")).toHaveAttribute("lang", "tr");
  await expect(frame.locator("html")).toHaveAttribute("data-motion", "off");
  await expect(frame.locator("html")).toHaveCSS("color-scheme", "dark");
  await expect(navigation(frame)).toHaveCount(0);
  await expect(frame.locator(".notice:visible")).toHaveCount(0);
}

for (const id of ["miss-then-hit", "lab", "challenge-wrong-tenant", "diagnosis"]) {
  test(`${id} is embedded alone, with the address's options`, async ({ embed }) => {
    const frame = await embed(`embed=${id}&${OPTIONS}`);
    expect(await shownPieces(frame)).toEqual([id]);
    await expectOptionsAndNoNavigation(frame);
  });
}

const QUESTIONS = [
  ...["case-file", "case-version", "case-owner", "case-verdict", "myth-hit", "myth-invalidation"],
  ...["fill", "outage", "reach", "equal-event", "private-ttl", "keys", "fields", "etag", "zero-matches"].map(
    (name) => `question-${name}`,
  ),
  ...["ttl", "double-delete", "list", "direct-write", "tiers", "stampede", "grace"].map((name) => `question-${name}`),
  "summary",
];

/** Every piece, in the order of the chapters. */
const READING_ORDER = [
  ...readFileSync(new URL("../../www/lesson/lesson.toml", import.meta.url), "utf8").matchAll(
    /^(?:main|deeper) = \[([^\]]*)/gm,
  ),
].flatMap(([, ids]) => ids.match(/[\w-]+/g));

test("all the questions are embedded, in order and without the notes", async ({ embed }) => {
  const frame = await embed(`embed=questions&${OPTIONS}`);
  expect(await shownPieces(frame)).toEqual(QUESTIONS);
  await expectOptionsAndNoNavigation(frame);
});

test("read-all is embedded as text", async ({ embed }) => {
  const frame = await embed(`embed=read-all&${OPTIONS}`);
  expect(await shownPieces(frame)).toEqual(READING_ORDER);
  await expect(frame.locator("[data-slot]")).toHaveCount(0);
  await expectOptionsAndNoNavigation(frame);
});

test("a part is embedded with all its pieces and no others", async ({ page, embed }) => {
  await open(page);
  const pieces = (await lessonData(page)).pieces.filter(({ part }) => part === "core").map(({ id }) => id);
  expect(pieces).toContain("late-fill");
  const frame = await embed(`embed=part-core&${OPTIONS}`);
  expect(await shownPieces(frame)).toEqual(pieces);
  await expectOptionsAndNoNavigation(frame);
});

test("an unknown name says so and shows the whole lesson", async ({ embed }) => {
  const frame = await embed("embed=no-such-thing");
  await expect(frame.getByRole("alert").filter({ hasText: "does not match any part of the lesson" })).toBeVisible();
  expect(await shownPieces(frame)).toEqual(READING_ORDER);
});

test("the Embed dialog's snippet, pasted into a course, shows the lab's run", async ({ page, context, host }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const lab = await openPiece(page, "lab");
  await press(lab, "Read", "Write");
  const rows = await ledgerRows(lab).allTextContents();
  expect(rows).not.toEqual([]);
  await share(lab, "Embed");
  const dialog = page.getByRole("dialog", { name: "Embed in a course page" });
  await choose(dialog, "Theme", "Dark");
  await press(dialog, "Copy the snippet");
  await expect(dialog.getByRole("status")).toContainText("Copied");
  await press(dialog, "Close");
  await expect(button(lab, "Embed")).toBeFocused();

  await host(await page.evaluate(() => navigator.clipboard.readText()));
  await fitted(page.locator("iframe[title]"));
  const frame = await frameIn(page.locator("iframe"));
  expect(await shownPieces(frame)).toEqual(["lab"]);
  await expect(ledgerRows(frame)).toHaveText(rows);
  await expect(frame.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("a plain iframe, fixed at 450 px, is played to the end", async ({ page, host, baseURL }) => {
  await host(`<iframe src="${baseURL}?embed=miss-then-hit" width="700" height="450"></iframe>`);
  const frame = await frameIn(page.locator("iframe"));
  await playMissThenHit(frame);
  expect(await heightOf(page.locator("iframe"))).toBe(450);
  expect(await frame.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
});

test("embed.js is under 2,000 bytes", () => {
  expect(statSync(join(dist, "embed.js")).size).toBeLessThan(2000);
});

test("the frame grows and shrinks with its content", async ({ page, embed }) => {
  const frame = await embed("embed=lab");
  const iframe = page.locator("iframe");
  const folded = await fitted(iframe);
  const fold = await unfold(frame, "Share, save or load this run");
  await expect.poll(() => heightOf(iframe)).toBeGreaterThan(folded);
  await fitted(iframe);
  await fold.locator("summary").first().click();
  await expect.poll(() => heightOf(iframe)).toBe(folded);
});

test("embed.js catches up with a frame that started before it", async ({ page, host, iframe, baseURL }) => {
  await host(iframe("embed=challenge-late-fill"));
  await expect(button(await frameIn(page.locator("iframe")), "Begin a read")).toBeVisible();
  await page.addScriptTag({ url: `${baseURL}embed.js` });
  expect(await fitted(page.locator("iframe"))).not.toBe(450);
  await expect
    .poll(() => progress(page))
    .toEqual([{ frame: "lesson", done: [], solved: 0, graded: 1, complete: false }]);
});

test("the host hears that a challenge is solved", async ({ page, embed }) => {
  await solveLateFill(await embed("embed=challenge-late-fill"));
  const solved = { frame: "lesson", done: ["challenge-late-fill"], solved: 1, graded: 1, complete: true };
  await expect.poll(async () => (await progress(page)).at(-1)).toEqual(solved);
});

test("the frame tells its height as Canvas and H5P expect", async ({ page, embed }) => {
  await embed("embed=miss-then-hit");
  const height = await fitted(page.locator("iframe"));
  const canvas = { subject: "lti.frameResize", height };
  const h5p = { context: "h5p", action: "resize", scrollHeight: height };
  const heights = async () => (await heard(page)).filter((data) => !data.progress).slice(-4);
  await expect.poll(heights).toEqual([{ type: "cache-lesson:height", height }, canvas, JSON.stringify(canvas), h5p]);
});

test("embeds that load leave the host's scroll, focus and history alone", async ({ page, host, iframe, script }) => {
  const frames = [
    "embed=miss-then-hit#miss-then-hit/3",
    "embed=lab&lang=ru#lab",
    "embed=part-core#late-fill",
    "embed=read-all#lab",
  ];
  await host(
    `<input autofocus>${GAP}${frames.map((options, index) => iframe(options, `frame-${index}`) + script).join(GAP)}`,
  );
  for (const each of await page.locator("iframe").all()) {
    await expect(each.contentFrame().locator("[data-live], .still").first()).toBeVisible();
  }
  await expect(page.locator("input")).toBeFocused();
  // The blank page that a new tab starts with, and the course.
  expect(await page.evaluate(() => [scrollY, history.length])).toEqual([0, 2]);
});

test("using one embed changes neither its neighbour nor the host's history", async ({ page, host, iframe, script }) => {
  await host(
    ["one", "two"].map((id) => iframe("embed=lab", id) + script).join("") + iframe("embed=miss-then-hit", "three"),
  );
  const [one, two, three] = await Promise.all((await page.locator("iframe").all()).map(frameIn));
  const height = await fitted(page.locator("#two"));
  await press(one, "Read", "Write", "Read");
  await playMissThenHit(three);
  await expect
    .poll(async () => (await progress(page)).at(-1))
    .toMatchObject({ frame: "three", done: ["miss-then-hit"] });

  await expect(ledgerRows(one)).not.toHaveCount(0);
  await expect(ledgerRows(two)).toHaveCount(0);
  expect(await fitted(page.locator("#two"))).toBe(height);
  expect((await progress(page)).filter(({ done }) => done.length > 0)).toHaveLength(1);
  expect(await page.evaluate(() => history.length)).toBe(2);
});

test("a link within an embed adds nothing to the host's history", async ({ page, embed }) => {
  const frame = await embed("embed=read-all");
  const link = frame.locator("main a[href^='#']:not(.term):visible").first();
  await link.click();
  await expect.poll(() => new URL(frame.url()).hash).toBe(await link.getAttribute("href"));
  expect(await page.evaluate(() => history.length)).toBe(2);
});

test("embed.js ignores other frames, and its own once that has left the lesson", async ({
  page,
  host,
  iframe,
  script,
  publish,
  baseURL,
}) => {
  const elsewhere = await publish({ "index.html": htmlPage("Something else") });
  await host(`${iframe("embed=lab")}<iframe id="other" src="${baseURL}?embed=lab" height="100"></iframe>${script}`);
  const height = await fitted(page.locator("#lesson"));
  const [own, other] = await Promise.all((await page.locator("iframe").all()).map(frameIn));
  await own.goto(elsewhere);
  for (const frame of [own, other]) {
    await frame.evaluate(() => {
      parent.postMessage({ type: "cache-lesson:height", height: 33 }, "*");
      parent.postMessage({ type: "cache-lesson:progress", progress: { solved: 99 } }, "*");
    });
  }
  await expect.poll(async () => (await heard(page)).filter((data) => data.progress?.solved === 99)).toHaveLength(2);
  expect([await heightOf(page.locator("#lesson")), await heightOf(page.locator("#other"))]).toEqual([height, 100]);
  expect((await progress(page)).filter(({ solved }) => solved === 99)).toEqual([]);
});

test("no message holds a note or a written answer", async ({ page, host, iframe, script }) => {
  await host(iframe("") + script);
  const frame = await frameIn(page.locator("iframe"));
  await started(frame);
  for (const [id, name] of [
    ["notes", "Your notes"],
    ["question-reach", "Your answer"],
  ]) {
    await (await goTo(frame, id)).getByRole("textbox", { name }).fill("A private thought");
  }
  await playMissThenHit(frame);
  await expect.poll(async () => (await progress(page)).at(-1).done).toContain("miss-then-hit");
  expect(JSON.stringify(await heard(page))).not.toContain("private thought");
});

test("Full screen fills the screen with the stage, which still plays and speaks", async ({ page }) => {
  const scenario = await openPiece(page, "miss-then-hit");
  await share(scenario, "Full screen");
  const stage = scenario.locator(".slot:fullscreen");
  await expect.poll(() => stage.boundingBox()).toEqual({ x: 0, y: 0, ...page.viewportSize() });
  await expect(stage.locator(".transport .primary")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(stage.locator("#announcer")).toContainText("Step 2 of 4");
  await page.evaluate(() => document.exitFullscreen());
  await expect(page.locator("body > #announcer")).toBeAttached();
});

test("on a projector, the whole race is in view with its sentence", async ({ page }) => {
  const scenario = await openPiece(page, "late-fill");
  await toLastStep(scenario);
  await share(scenario, "Full screen");
  for (const part of [".narration", ".picture"])
    await expect(scenario.locator(`:fullscreen ${part}`)).toBeInViewport({ ratio: 1 });
});

test("the Embed dialog offers the chapter and each route", async ({ page }) => {
  await share(await openPiece(page, "late-fill"), "Embed");
  const dialog = page.getByRole("dialog");
  for (const [label, list] of [
    ["This chapter", "chapter-races"],
    ["The 20-minute route", "route-20"],
  ]) {
    await choose(dialog, "What to show", label);
    await expect(dialog.getByRole("textbox")).toHaveValue(new RegExp(`embed=${list}&`));
  }
});

test("with storage blocked, a tall embed says so where the learner is, and names no export", async ({
  page,
  embed,
}) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new Error("blocked");
      },
    }),
  );
  const frame = await embed("embed=questions");
  await frame.locator("#question-etag [data-pick]").first().click();
  const notice = frame.getByRole("alert").filter({ hasText: "not saving" });
  await expect(notice).toBeInViewport({ ratio: 0.9 });
  await expect(notice).not.toContainText(/export/i);
});
