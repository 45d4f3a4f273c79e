// What earlier releases left in browsers, links and an LMS still opens whole.
import { strFromU8 } from "fflate";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect } from "./support/fixtures.js";
import { htmlPage, packaged, test, unzipped } from "./support/hosting.js";
import { exported } from "./support/lab.js";
import {
  button,
  CASES,
  doneMarks,
  downloaded,
  ledgerRows,
  lessonData,
  open,
  openPiece,
  outlinePieces,
  piece,
  press,
  readCase,
  started,
} from "./support/lesson.js";
import { courseWith } from "./support/lms.js";

const DONE = 1;
const STORED = readCase("release-2/stored.json");
const LISTS = readCase("release-2/lists.json");

const visiblePieces = (page) => page.locator("main .piece:visible").evaluateAll((pieces) => pieces.map(({ id }) => id));

/** A later release may add pieces to a chapter or a part, so only those that were there are compared. */
const shownOf = async (page, ids) => (await visiblePieces(page)).filter((id) => ids.includes(id));

async function expectLinkOpens(page, address, place) {
  await page.goto("about:blank");
  await page.goto(`./${address}#${place}`);
  await started(page);
  await expect(piece(page, place.split("/")[0]), `${address}#${place}`).toBeVisible();
  await expect(page.locator(".notice:visible")).toHaveCount(0);
}

/** Expects the page to show this progress, and to export all of it. */
async function expectProgress(page, { marks, notes }) {
  const panel = piece(page, "notes");
  await expect(panel.getByRole("textbox", { name: "Your notes" })).toHaveValue(notes.notes);
  const done = Object.keys(marks).filter((id) => marks[id] & DONE && !id.startsWith("own-"));
  await expect.poll(async () => (await doneMarks(page)).sort()).toEqual(done.sort());
  const file = await downloaded(panel);
  expect({ marks: file.marks, notes: file.notes }).toEqual({ marks, notes });
}

for (const release of ["release-1", "release-2"]) {
  test.describe(release, () => {
    const stored = readCase(`${release}/stored.json`);

    test("progress and options in localStorage open", async ({ page }) => {
      const book = (name) => JSON.parse(stored.localStorage[`cache-lesson:${name}:cache-invalidation:`])[name];
      await page.addInitScript((items) => Object.assign(localStorage, items), stored.localStorage);
      await open(page, "?lang=en#notes");
      await expectProgress(page, { marks: book("marks"), notes: book("notes") });
      await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
    });

    test("exported progress imports", async ({ page }) => {
      const panel = await openPiece(page, "notes");
      await panel
        .getByLabel("Import an exported file")
        .setInputFiles(fileURLToPath(new URL(`${release}/progress.json`, CASES)));
      await expectProgress(page, readCase(`${release}/progress.json`));
    });

    test("a lab link opens its run, with the same result", async ({ page }) => {
      await open(page, stored.links.run);
      const lab = piece(page, "lab");
      await expect(ledgerRows(lab).first()).toBeVisible();
      expect(await exported(lab)).toMatchObject(readCase(`${release}/run.json`));
      await press(lab, "JSON");
      const [result] = await Promise.all([page.waitForEvent("download"), press(lab, "Download the result")]);
      expect(JSON.parse(readFileSync(await result.path(), "utf8"))).toMatchObject(
        readCase(`${release}/run.played.json`),
      );
    });

    test("a challenge link opens its challenge, solved if the mark under its id says so", async ({
      page,
      baseURL,
      publish,
    }) => {
      const { title, text } = readCase(`${release}/challenge.json`);
      const marks = JSON.stringify({ format: 1, marks: { [stored.ownId]: 13 } });
      await page.addInitScript((marks) => localStorage.setItem("cache-lesson:marks:cache-invalidation:", marks), marks);
      const listener = `<script>addEventListener("message", ({ data }) => (window.progress = data.progress ?? window.progress))</script>`;
      const frame = `<iframe src="${baseURL}?embed=own-challenge${stored.links.challenge}" width="1000" height="700"></iframe>`;
      await page.goto(await publish({ "index.html": htmlPage(listener + frame) }));
      const own = page.locator("iframe").contentFrame();
      await expect(own.getByRole("heading", { name: title })).toBeVisible();
      for (const line of text.split("\n")) await expect(own.locator("main")).toContainText(line);
      await expect(button(own, "Begin a read")).toBeVisible();
      await expect.poll(() => page.evaluate(() => window.progress)).toMatchObject({ done: [stored.ownId], solved: 1 });
    });
  });
}

test("the stored language and motion are still chosen", async ({ page }) => {
  await page.addInitScript((items) => Object.assign(localStorage, items), STORED.localStorage);
  await page.goto("./");
  await expect(page.locator("html")).toHaveAttribute("lang", "tr");
  await open(page, "?lang=en");
  await expect(button(page, "No motion")).toHaveAttribute("aria-pressed", "true");
});

test("traffic links give the same settings, and plain ones the same counts", async ({ page }) => {
  // With motion, the figure plays from its start and counts as it goes.
  await page.emulateMedia({ reducedMotion: "reduce" });
  for (const { link, loads, stale, reads } of readCase("release-2/traffic.json")) {
    await open(page, link);
    const traffic = piece(page, link.slice(1).split("/")[0]);
    // The load meter writes no total, but each of its bars is as high as its second's count.
    const drawnLoads = () =>
      traffic
        .locator("[data-live] .meter.load path")
        .evaluateAll((paths) =>
          paths
            .flatMap((path) => [...path.getAttribute("d").matchAll(/v-(\d+)/g)])
            .reduce((sum, [, height]) => sum + Number(height), 0),
        );
    if (link.startsWith("#traffic/")) {
      await expect.poll(drawnLoads, link).toBe(loads);
      await expect(traffic.locator(".meter.stale"), link).toContainText(
        new RegExp(`(?<!\\d)${stale} of ${reads} reads`),
      );
    }
    // The rush hour starts from a warm cache, so its counts differ. Its settings must not.
    const { ttl, invalidate, singleFlight, purges } = JSON.parse(Buffer.from(link.split("/")[2], "base64url"));
    await expect(traffic.getByLabel("Delete on write")).toBeChecked({ checked: invalidate });
    await expect(traffic.locator(".lifetime")).toContainText(ttl ? `${ttl} second` : "");
    await expect(traffic.locator("[data-live] .meter.load .purge")).toHaveAttribute(
      "d",
      purges.map((at) => `M${at} 0v80`).join(""),
    );
    if (link.startsWith("#traffic-stampede/"))
      await expect(traffic.getByLabel("Single flight")).toBeChecked({ checked: singleFlight });
  }
});

const isRoute = ([address]) => address.includes("route-");

test("playlists show the same pieces in the same order", async ({ page }) => {
  for (const [address, ids] of Object.entries(LISTS.playlists).filter((list) => !isRoute(list))) {
    await open(page, address);
    await expect.poll(() => visiblePieces(page), address).toEqual(ids);
  }
});

for (const [address, ids] of Object.entries(LISTS.playlists).filter(isRoute)) {
  test(`${address} shows the present route, and a link to a piece that left it brings that piece`, async ({ page }) => {
    test.slow();
    const toml = readFileSync(new URL("../../www/lesson/lesson.toml", import.meta.url), "utf8");
    const route = toml.match(new RegExp(`^${address.split("-")[1]} = \\[([^\\]]*)`, "m"))[1].match(/[\w-]+/g);
    await open(page, address);
    const inOrder = (await outlinePieces(page)).map(({ id }) => id).filter((id) => route.includes(id));
    await expect.poll(() => visiblePieces(page)).toEqual(inOrder);
    for (const id of ids.filter((id) => !route.includes(id))) await expectLinkOpens(page, address, id);
  });
}

/** The third release moved these out of the list. */
const LEFT = {
  "#chapter-start": ["four-questions"],
  "#chapter-copies": ["delayed-event", "lab"],
  "?list=chapter-browser,chapter-start": ["four-questions"],
};
/** It moved these within their chapters. */
const REORDERED = `acceptable-staleness invalidate-first question-fill question-keys question-private-ttl
  challenge-slow-revocation comparison recipes`.split(/\s+/);

test("a link to a piece that left its chapter opens it in that chapter's list and embed", async ({ page }) => {
  for (const [address, ids] of Object.entries(LEFT)) {
    for (const id of ids) await expectLinkOpens(page, address.replace("#", "?embed="), id);
  }
});

const FIRST_LISTS = Object.entries(readCase("release-2/release-1.lists.json"));
const ORDERS = {
  "chapters and newer parts keep the order of their pieces": Object.entries(LISTS.ordered),
  "the first release's parts keep the order of their pieces": FIRST_LISTS.filter(([address]) =>
    address.startsWith("#"),
  ),
  "the first release's embeds keep the order of their pieces": FIRST_LISTS.filter(([address]) =>
    address.startsWith("?"),
  ),
};
for (const [name, lists] of Object.entries(ORDERS)) {
  test(name, async ({ page }) => {
    expect(lists).not.toEqual([]);
    for (const [address, ids] of lists) {
      await open(page, address);
      const kept = ids.filter((id) => !LEFT[address]?.includes(id));
      const inPlace = kept.filter((id) => !(address.includes("chapter-") && REORDERED.includes(id)));
      await expect.poll(() => shownOf(page, inPlace), address).toEqual(inPlace);
      expect((await shownOf(page, kept)).sort(), address).toEqual(kept.sort());
    }
  });
}

test("marks that the LMS refused reach it at the next launch", async ({ page, publish }) => {
  const { student, key, value } = STORED.unsent;
  const course = await courseWith(unzipped(packaged("cache-lesson-scorm.zip")), { page, publish });
  await page.addInitScript(([key, value]) => window === window.top && localStorage.setItem(key, value), [key, value]);
  await course.enter(student, { cmi: { suspend_data: STORED.suspendData, core: { entry: "resume" } } });
  const held = JSON.parse(STORED.suspendData);
  const sent = async () => JSON.parse((await course.record())?.suspend_data ?? "{}");
  await expect
    .poll(sent)
    .toMatchObject({ attempt: held.attempt, marks: { ...held.marks, ...JSON.parse(value).marks } });
});

/** The pieces of a release, and its main path, from the lesson folder that it came with. */
function lessonOf(release) {
  const files = unzipped(new URL(`${release}/lesson.zip`, CASES));
  const pieces = Object.keys(files)
    .filter((name) => /^[\w-]+\.toml$/.test(name))
    .flatMap((name) => strFromU8(files[name]).split("[[piece]]").slice(1))
    .map((text) => ({
      id: text.match(/^id = "(.*)"/m)[1],
      isGraded: /^kind = "(challenge|choice|complaint|open)"/m.test(text),
      isMain: /^main = true/m.test(text),
    }));
  const chapters = strFromU8(files["lesson.toml"]).split("[[chapter]]").slice(1);
  const path = chapters
    .filter((text) => !text.includes("extra = true"))
    .flatMap((text) => text.match(/^main = \[([^\]]*)/m)[1].match(/[\w-]+/g));
  const idsWhere = (name) => pieces.filter((each) => each[name]).map(({ id }) => id);
  return { graded: idsWhere("isGraded"), path: chapters.length > 0 ? path : idsWhere("isMain") };
}

const recordOf = (ids, attempt) =>
  JSON.stringify({ format: 1, marks: Object.fromEntries(ids.map((id) => [id, DONE])), attempt });

/** This LMS gives back neither status nor score, so the package works both out from the marks. */
async function expectGrade(course, suspend_data, status, score) {
  await course.enter("ada", { cmi: { suspend_data } });
  const grade = { lesson_status: status, score: { raw: String(Math.round(100 * score)) } };
  expect((await course.leave()).core).toMatchObject(grade);
  await course.enter("ada");
  expect((await course.leave()).core, "at the next launch").toMatchObject(grade);
}

/** What an embed tells its host about this stored progress. */
async function reported({ page, baseURL, publish }, address, ids) {
  await page.addInitScript(
    (marks) => localStorage.setItem("cache-lesson:marks:cache-invalidation:", marks),
    recordOf(ids),
  );
  const listener = `<script>addEventListener("message", ({ data }) => (window.progress = data.progress ?? window.progress))</script>`;
  const frame = `<iframe src="${baseURL}${address}" width="1000" height="700"></iframe>`;
  await page.goto(await publish({ "index.html": htmlPage(listener + frame) }));
  return (await page.waitForFunction(() => window.progress)).jsonValue();
}

for (const [release, attempt, count] of [
  ["release-1", undefined, 34],
  ["release-2", JSON.parse(STORED.suspendData).attempt, 55],
]) {
  test.describe(`whoever finished ${release}`, () => {
    const { graded, path } = lessonOf(release);
    const solved = path.filter((id) => graded.includes(id)).length;

    test("keeps the score and the completion in an LMS", async ({ page, publish }) => {
      test.slow();
      expect(graded).toHaveLength(count);
      const course = await courseWith(unzipped(packaged("cache-lesson-scorm.zip")), { page, publish });
      await expectGrade(course, recordOf(path, attempt), "completed", solved / count);
      await expectGrade(course, recordOf([...path, ...graded], attempt), "completed", 1);
      const allButOne = path.filter((id) => id !== "late-fill");
      await expectGrade(course, recordOf(allButOne, attempt), "incomplete", solved / count);
    });

    test("is complete in an embed of the whole lesson", async ({ page, baseURL, publish }) => {
      expect(await reported({ page, baseURL, publish }, "", path)).toMatchObject({ solved, complete: true });
    });

    test("keeps the score and the completion in homework of that main path", async ({ page, publish }) => {
      test.slow();
      await open(page);
      const { say } = await lessonData(page);
      await page.goto("teacher.html");
      for (const id of path) await page.getByRole("checkbox", { name: say(`piece.${id}.title`), exact: true }).check();
      const [zip] = await Promise.all([page.waitForEvent("download"), press(page, "Download SCORM zip")]);
      const course = await courseWith(unzipped(await zip.path()), { page, publish });
      await expectGrade(course, recordOf(path, attempt), "completed", 1);
    });
  });
}

test("a new attempt is not completed by an earlier main path, and its score counts the exercises", async ({
  page,
  publish,
}) => {
  const { graded, path } = lessonOf("release-2");
  const course = await courseWith(unzipped(packaged("cache-lesson-scorm.zip")), { page, publish });
  await course.enter("ada");
  const { attempt } = JSON.parse((await course.leave()).suspend_data);
  expect(attempt).toMatch(/^3-\w+$/);
  await expectGrade(course, recordOf([...path, ...graded], attempt), "incomplete", 55 / (55 + 12));
});

for (const [address, ids] of [
  ["?embed=route-20", LISTS.playlists["?embed=route-20"]],
  ["?embed=chapter-races", LISTS.ordered["?embed=chapter-races"]],
]) {
  test(`whoever finished ${address} in release-2 is still complete there`, async ({ page, baseURL, publish }) => {
    expect(await reported({ page, baseURL, publish }, address, ids)).toMatchObject({ complete: true });
  });
}
