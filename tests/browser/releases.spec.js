// What earlier releases left in browsers, links and an LMS still opens whole.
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
  open,
  openPiece,
  piece,
  press,
  readCase,
} from "./support/lesson.js";
import { courseWith } from "./support/lms.js";

const DONE = 1;
const STORED = readCase("release-2/stored.json");
const LISTS = readCase("release-2/lists.json");

const visiblePieces = (page) => page.locator("main .piece:visible").evaluateAll((pieces) => pieces.map(({ id }) => id));

/** A later release may add pieces to a chapter or a part, so only those that were there are compared. */
const shownOf = async (page, ids) => (await visiblePieces(page)).filter((id) => ids.includes(id));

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

test("traffic links give the same counts of loads and stale answers", async ({ page }) => {
  for (const { link, loads, stale, reads } of readCase("release-2/traffic.json")) {
    await open(page, link);
    const traffic = piece(page, link.slice(1).split("/")[0]);
    await expect(traffic.getByText(new RegExp(`^\\d+ of ${reads}\\b`)), link).toHaveText(
      [loads, stale].map((count) => new RegExp(`^${count} of`)),
    );
  }
});

test("playlists and routes show the same pieces in the same order", async ({ page }) => {
  for (const [address, ids] of Object.entries(LISTS.playlists)) {
    await open(page, address);
    await expect.poll(() => visiblePieces(page), address).toEqual(ids);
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
      await expect.poll(() => shownOf(page, ids), address).toEqual(ids);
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
