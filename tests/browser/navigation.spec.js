// Loading, the address, the history, and what outlives a change of chapter.
import { readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { uncollected } from "./support/complaints.js";
import { expect } from "./support/fixtures.js";
import {
  READ_OLD,
  fitted,
  frameIn,
  goTo,
  htmlPage,
  packaged,
  switchLanguage,
  test,
  unzipped,
} from "./support/hosting.js";
import { choose, sharing } from "./support/lab.js";
import {
  BAD_DOWNLOADS,
  button,
  contentsLink,
  doneMarks,
  holdBack,
  ledgerRows,
  lessonData,
  named,
  open,
  openEverything,
  openPiece,
  piece,
  press,
  share,
  shownPieces,
  started,
  toLastStep,
  unfold,
} from "./support/lesson.js";
import { courseWith } from "./support/lms.js";

const WASM = /\.wasm$/;
const heading = (scope, id) => piece(scope, id).getByRole("heading").first();
const bar = (page) => page.getByRole("banner");
const topOf = (element) => element.evaluate((each) => Math.round(each.getBoundingClientRect().top));
const expectTop = (element, top) =>
  expect.poll(async () => Math.abs((await topOf(element)) - top)).toBeLessThanOrEqual(2);

/** Scrolls as a reader does, and waits until the address has followed. */
async function scrollTo(page, id) {
  await page.mouse.move(700, 300);
  await page.mouse.wheel(0, (await topOf(piece(page, id))) - 120);
  await expect(page).toHaveURL(new RegExp(`#${id}$`));
  await expectTop(piece(page, id), 120);
}

test.describe("in an embed that is fitted to its height", () => {
  async function embed({ page, publish, baseURL }, names) {
    const body = `<iframe src="${baseURL}?embed=${names}" data-cache-lesson width="900"></iframe><script src="${baseURL}embed.js"></script>`;
    await page.goto(await publish({ "index.html": htmlPage(body) }));
    await fitted(page.locator("iframe"));
    return frameIn(page.locator("iframe"));
  }

  test("a link brings its piece into the host's window", async ({ page, publish, baseURL }) => {
    const frame = await embed({ page, publish, baseURL }, "question-fill,wrong-key,stampede,summary");
    const link = piece(frame, "summary").locator("a[href='#question-fill']");
    await link.scrollIntoViewIfNeeded();
    await expect(heading(frame, "question-fill")).not.toBeInViewport();
    await link.click();
    await expect(heading(frame, "question-fill")).toBeInViewport();
  });

  test("taking over brings the lab into the host's window", async ({ page, publish, baseURL }) => {
    const frame = await embed({ page, publish, baseURL }, "late-fill-unguarded,other-node,trusted-hit,lab");
    await toLastStep(piece(frame, "late-fill-unguarded"));
    await expect(piece(frame, "lab")).not.toBeInViewport();
    await press(piece(frame, "late-fill-unguarded"), "Try it in the lab");
    await expect(piece(frame, "lab").locator(".picture")).toBeInViewport();
    await expect(ledgerRows(piece(frame, "lab"))).not.toHaveCount(0);
  });
});

test.describe("a script that does not come", () => {
  test.use({ allowPageErrors: true });

  const expectNotice = (scope) =>
    expect(scope.getByText("The lesson has not started")).toBeInViewport({ timeout: 10_000 });

  for (const fault of ["is refused", "is a sign-in page"]) {
    for (const file of ["index.html", "teacher.html"]) {
      test(`${file} says so if boot.js ${fault}, and leads to the text`, async ({ page }) => {
        await page.route(named("boot.js"), BAD_DOWNLOADS[fault]);
        await page.goto(file);
        await expectNotice(page);
        await page.locator("#not-started a").click();
        await expect(piece(page, "late-fill").locator(".steps")).toBeVisible();
      });
    }

    test(`the launcher says so if scorm.js ${fault}`, async ({ page, publish }) => {
      const course = await courseWith(unzipped(packaged("cache-lesson-scorm.zip")), { page, publish });
      await page.route(named("scorm.js"), BAD_DOWNLOADS[fault]);
      await course.open("ada");
      const launcher = page.locator("iframe").contentFrame();
      await expectNotice(launcher);
      await launcher.locator("#not-started a").click();
      await expect(piece(launcher, "late-fill").locator(".steps")).toBeVisible();
    });

    test(`the teacher's page says so if packer.js ${fault}, and can try again`, async ({ page }) => {
      await page.route(named("packer.js"), BAD_DOWNLOADS[fault]);
      await page.goto("teacher.html");
      await page.getByRole("checkbox", { name: "What does a guard do to a slow reader?" }).check();
      await press(page, "Download SCORM zip");
      await expect(page.locator("main")).toContainText("did not download completely");
      await page.unrouteAll();
      await Promise.all([page.waitForEvent("download"), press(page, "Download SCORM zip")]);
    });
  }

  test("a script that is only late takes the notice away", async ({ page }) => {
    const release = await holdBack(page, named("boot.js"));
    await page.goto("./", { waitUntil: "domcontentloaded" });
    await expect(page.locator("#not-started")).toBeHidden();
    await expectNotice(page);
    release();
    await expect(page.locator("#not-started")).toHaveCount(0);
  });
});

test.describe("a tab that is left open across a deploy", () => {
  test.use({ allowPageErrors: true });

  const [OLD_TITLE, NEW_TITLE] = ["What does a guard do to a slow reader?", "A title from the next version"];

  /** Turns the site in this folder into another version, with other words. */
  function deploy(folder) {
    const [before, after] = [readFileSync(join(folder, "version.txt"), "utf8"), "0123456789ab"];
    renameSync(join(folder, `v-${before}`), join(folder, `v-${after}`));
    for (const name of readdirSync(folder, { recursive: true }).filter((name) => /\.(html|json|txt)$/.test(name))) {
      const text = readFileSync(join(folder, name), "utf8");
      writeFileSync(join(folder, name), text.replaceAll(before, after).replaceAll(OLD_TITLE, NEW_TITLE));
    }
  }

  async function expectReloadToHelp(page) {
    await expect(page.getByRole("alert")).toHaveText([/The lesson was updated/]);
    await expect(page.locator("body")).not.toContainText(new RegExp(`undefined|⟦|${NEW_TITLE}`), {
      useInnerText: true,
    });
    await press(page, "Reload");
    await expect(heading(page, "question-fill")).toHaveText(NEW_TITLE);
    await expect(piece(page, "late-fill").locator("[data-live]")).toBeVisible();
    await expect(page.getByRole("alert")).toHaveCount(0);
  }

  const site = (folderOf) => folderOf(unzipped(packaged("cache-lesson-site.zip")));

  test("takes no chapter of the new version, and reloads to it with its work", async ({ page, folderOf, publish }) => {
    const folder = site(folderOf);
    await page.goto(`${await publish(folder)}#lab`);
    await press(piece(page, "lab").locator("[data-live]"), "Read");
    deploy(folder);
    await contentsLink(page, "chapter-races").click();
    await expectReloadToHelp(page);
    await expect(ledgerRows(await goTo(page, "lab"))).toHaveCount(4);
  });

  test("takes no words of the new version for its figures", async ({ page, folderOf, publish }) => {
    const folder = site(folderOf);
    const release = await holdBack(page, named("lesson.en.json"));
    await page.goto(`${await publish(folder)}#question-fill`);
    await expect(heading(page, "question-fill")).toHaveText(OLD_TITLE);
    deploy(folder);
    release();
    await expectReloadToHelp(page);
  });
});

test.describe("the reader's place", () => {
  test("Back and Forward bring each language back", async ({ page }) => {
    await open(page);
    for (const language of ["ru", "tr"]) await switchLanguage(page, language);
    for (const [move, language] of [
      ["goBack", "ru"],
      ["goBack", "en"],
      ["goForward", "ru"],
      ["goForward", "tr"],
    ]) {
      await started(page);
      await page[move]();
      await started(page);
      await expect(page.locator("html")).toHaveAttribute("lang", language);
    }
  });

  test("Back from a chapter returns to the start page's map", async ({ page }) => {
    await open(page);
    const link = page.locator(".map a[href='#chapter-outages']");
    await link.scrollIntoViewIfNeeded();
    expect(await page.evaluate(() => scrollY)).toBeGreaterThan(0);
    const top = await topOf(link);
    await link.click();
    await expect(heading(page, "chapter-outages")).toBeInViewport();
    await page.goBack();
    await expectTop(link, top);
  });

  test("Read all scenarios opens at it, and so does the way back", async ({ page }) => {
    await openPiece(page, "late-fill-unguarded");
    await scrollTo(page, "late-fill");
    await bar(page).getByRole("link", { name: "Read all scenarios" }).click();
    await expect(page).toHaveURL(/read-all\.html#late-fill$/);
    await expect(heading(page, "late-fill")).toBeInViewport();

    await scrollTo(page, "wrong-key");
    await bar(page).locator("a[data-page=index]:not([hreflang])").click();
    await expect(piece(page, "wrong-key").locator("[data-live]")).toBeVisible();
    await expect(heading(page, "wrong-key")).toBeInViewport();

    await page.goBack();
    await expectTop(piece(page, "wrong-key"), 120);
    await page.goBack();
    await started(page);
    await expectTop(piece(page, "late-fill"), 120);
  });

  for (const width of [390, 1280]) {
    test(`at ${width} px, tabbing along the bar moves neither the page nor the address`, async ({ page }) => {
      await page.setViewportSize({ width, height: 720 });
      await openPiece(page, "challenge-late-fill");
      const place = () =>
        page.evaluate(() => new Promise((resume) => setTimeout(() => resume([scrollY, location.hash]), 120)));
      const before = await place();
      const last = bar(page).getByRole("link", { name: "Read all scenarios" });
      await last.evaluate((link) => link.focus({ preventScroll: true }));
      for (const [key, end] of [
        ["Shift+Tab", page.locator(".skip")],
        ["Tab", last],
      ]) {
        do await page.keyboard.press(key);
        while (!(await end.evaluate((link) => link === document.activeElement)));
        expect(await place(), key).toEqual(before);
      }
    });
  }
});

test("a list is not carried through the teacher's page, which leads to the lab", async ({ page }) => {
  await open(page, "?list=route-20");
  await page.locator("#contents a[data-page=teacher]").click();
  await expect(page).toHaveURL(/teacher\.html$/);
  for (const address of ["teacher.html", "teacher.html?list=route-20"]) {
    await open(page, address);
    await page.getByRole("link", { name: "Go to the lab" }).click();
    await expect(button(piece(page, "lab").locator("[data-live]"), "Read")).toBeVisible();
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
});

test.describe("after a reload", () => {
  test("the opening that was finished before the wasm is still done", async ({ page }) => {
    await holdBack(page, WASM);
    await page.goto("./");
    const opening = piece(page, "first-bug");
    for (let step = 0; step < 6; step += 1) await opening.locator(".transport .primary").click();
    await press(opening, "“Coffee note”");
    await expect(opening).toContainText("What this run shows");
    await page.reload();
    await expect.poll(() => doneMarks(page)).toEqual(["first-bug"]);
  });

  test("the HTTP console is as it was", async ({ page }) => {
    const http = await openPiece(page, "http");
    await press(http, "Fetch", "Rename elsewhere", "Fetch");
    await choose(http, "Cache-Control", "no-cache");
    await page.reload();
    await expect(http.locator("[data-live] .layers p")).toHaveText(["Database v2.", "Entry v2.", "Screen v1 stale."]);
    await expect(http.getByRole("combobox", { name: "Cache-Control" }).locator("option:checked")).toHaveText(
      "no-cache",
    );
    await expect((await unfold(http, "Everything so far")).locator("tbody tr")).not.toHaveCount(0);
  });

  test("a complaint has the facts that were collected", async ({ page }) => {
    const complaint = (await openPiece(page, "complaint-1")).locator("[data-live]");
    const count = await uncollected(complaint).count();
    for (const index of [1, 2]) await uncollected(complaint).nth(index).click();
    await expect(uncollected(complaint)).toHaveCount(count - 2);
    const facts = await complaint.locator(".facts").textContent();
    await page.reload();
    await expect(complaint.locator(".facts")).toHaveText(facts);
  });
});

test.describe("a message goes with its cause", () => {
  test.use({ permissions: ["clipboard-read", "clipboard-write"] });

  test("“Copied.” goes when the run changes", async ({ page }) => {
    const lab = await openPiece(page, "lab");
    for (const name of ["Copy link", "Copy JSON"]) {
      await press(await sharing(lab), name);
      await expect(lab).toContainText("Copied.");
      await press(lab, "Read");
      await expect(lab).not.toContainText("Copied.");
    }
  });

  test("“Copied.” goes when the snippet changes", async ({ page }) => {
    await share(await openPiece(page, "late-fill"), "Embed");
    const dialog = page.getByRole("dialog");
    await press(dialog, "Copy the snippet");
    await expect(dialog).toContainText("Copied");
    await choose(dialog, "Theme", "Dark");
    await expect(dialog).not.toContainText("Copied");
  });

  for (const id of ["lab", "traffic", "own-challenge"]) {
    test(`the error of a bad link to ${id} goes at the next address`, async ({ page }) => {
      await open(page, `#${id}/1/%%%`);
      await expect(piece(page, id)).toContainText("link is damaged");
      await open(page, `#${id}`);
      await expect(piece(page, id)).not.toContainText("link is damaged");
    });
  }

  test("the error of a bad link to the lab goes at the next action, and after another chapter", async ({ page }) => {
    const lab = piece(page, "lab");
    for (const goOn of [() => press(lab, "Read"), () => goTo(page, "update").then(() => goTo(page, "lab"))]) {
      await open(page, "#lab/1/%%%");
      await expect(lab).toContainText("link is damaged");
      await goOn();
      await expect(lab).not.toContainText("link is damaged");
    }
  });
});

test("a link to a scenario answers before any wasm, which takes over at the same step", async ({ page }) => {
  const release = await holdBack(page, WASM);
  await page.goto("./#miss-then-hit/miss");
  const scenario = piece(page, "miss-then-hit");
  await press(scenario, "Next", "Next", "Next");
  await expect(scenario.locator(".question")).toBeFocused();
  await scenario.getByRole("button", { name: "Yes, to check the copy" }).click();
  await expect(scenario).toContainText("Not quite.");
  await expect(page.locator("[data-live]")).toHaveCount(0);
  const shown = async () => ({
    address: page.url(),
    narration: await scenario.locator(".narration").innerText(),
    picture: await scenario.locator(".picture").innerText(),
    next: await scenario.locator(".transport .primary").boundingBox(),
    done: await doneMarks(page),
  });
  const before = await shown();
  expect(before.done).toEqual(["miss-then-hit"]);

  release();
  await expect(scenario.locator("[data-live]").getByRole("slider")).toHaveAttribute("aria-valuetext", /^Step 4 of 4/);
  expect(await shown()).toEqual(before);
  await expect(scenario.locator(".transport .primary")).toBeFocused();
});

test("every scenario can be played to its end with no wasm", async ({ page }) => {
  test.slow();
  await holdBack(page, WASM);
  await page.goto("./");
  const scenarios = (await lessonData(page)).ofKind("scenario");
  for (const { id, steps } of scenarios) {
    await page.goto(`./#${id}`);
    for (const { options } of steps.slice(1)) {
      await piece(page, id).locator(".transport .primary").press("Enter");
      if (options.length > 0) await button(piece(page, id), "Skip the question").press("Enter");
    }
    await expect(piece(page, id)).toContainText("What this run shows");
  }
  expect((await doneMarks(page)).sort()).toEqual(scenarios.map(({ id }) => id).sort());
});

test.describe("after other chapters", () => {
  async function openChapter(page, id) {
    await contentsLink(page, `chapter-${id}`).click();
    await expect(piece(page, `chapter-${id}`)).toBeFocused();
  }

  test("the page has the open chapter's elements and no others", async ({ page }) => {
    test.slow();
    await open(page, "#chapter-readers");
    const { chapters } = await lessonData(page);
    const elements = () => page.locator("*").count();
    const before = await elements();
    for (const { id, main, deeper } of chapters.filter(({ id }) => id !== "readers")) {
      await openChapter(page, id);
      await openEverything(page);
      expect(await shownPieces(page)).toEqual([...main, ...deeper]);
    }
    await openChapter(page, "readers");
    expect(await elements()).toBe(before);
  });

  test("a scenario's step, a challenge's moves and the lab's run are as they were left", async ({ page }) => {
    const [scenario, challenge, lab] = ["miss-then-hit", "challenge-late-fill", "lab"].map((id) => piece(page, id));
    await press(await openPiece(page, "miss-then-hit"), "Next");
    await press(await goTo(page, "challenge-late-fill"), ...READ_OLD);
    await press(await goTo(page, "lab"), "Read", "Write");

    for (let round = 0; round < 2; round += 1) {
      await goTo(page, "miss-then-hit");
      await expect(scenario.getByRole("slider")).toHaveAttribute("aria-valuetext", /^Step 2 of/);
      await goTo(page, "challenge-late-fill");
      await expect(challenge).toContainText("Moves: 3");
      await goTo(page, "lab");
      await expect(ledgerRows(lab)).toHaveCount(6);
    }
    await press(lab, "Undo");
    await expect(ledgerRows(lab)).toHaveCount(4);
    await press(await goTo(page, "challenge-late-fill"), "Reader 1: store");
    await expect(challenge).toContainText("Moves: 4");
  });

  test("traffic that was playing has its settings, and plays again", async ({ page }) => {
    const traffic = await openPiece(page, "traffic");
    const reads = traffic.locator(".meter.stale .meta");
    await expect(button(traffic, "Pause")).toBeVisible();
    await traffic.getByRole("slider").press("End");
    await expect(reads).not.toHaveText(/ of 4800/);
    await openChapter(page, "races");
    await goTo(page, "traffic");
    await expect(traffic.getByRole("slider")).toHaveAttribute("aria-valuetext", "for ever");
    await expect(button(traffic, "Pause")).toBeVisible();
    await expect(reads).not.toHaveText(await reads.textContent());
    await expect(page.getByRole("alert")).toHaveCount(0);
  });

  test("searches that were running have ended quietly, and the next one works", async ({ page }) => {
    const comparison = await openPiece(page, "comparison");
    for (const fault of await comparison.getByRole("checkbox").all()) await fault.check();
    await expect(button(comparison, "Stop the search")).toBeVisible();
    const checker = await unfold(await goTo(page, "lab"), "Can any order break this design?");
    await press(checker, "Check every order of steps");
    await expect(checker).toContainText("The check tried every order of steps");
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
});

test("after a link to the lab, a scenario beside it still answers before the wasm", async ({ page }) => {
  await holdBack(page, WASM);
  await page.goto("./#lab");
  await press(piece(page, "wrong-key"), "Next");
  await expect(piece(page, "wrong-key")).toContainText("Step 2 of 3");
});
