// The picture, and the controls that must stay beside it.
import { expect } from "./support/fixtures.js";
import { READ_OLD, WRITE } from "./support/hosting.js";
import { choose, exported, loadFile, more, switches, test } from "./support/lab.js";
import {
  button,
  doneMarks,
  holdBack,
  ledgerRows,
  lessonData,
  open,
  openPiece,
  piece,
  play,
  press,
  readCase,
  started,
  toLastStep,
  unfold,
} from "./support/lesson.js";

for (const file of ["index.html", "index.ru.html", "index.tr.html"]) {
  test(`the opening of ${file} is played before any wasm, which takes over in place`, async ({ page }) => {
    await page.setViewportSize({ width: 390, height: 844 });
    const release = await holdBack(page, /app(_bg\.wasm|\.js)/);
    await page.goto(file);
    const opening = piece(page, "first-bug");
    const next = opening.locator(".transport .primary");
    for (let step = 0; step < 6; step += 1) await next.click();
    await opening.locator("[data-pick='stale-again/new']").click();
    const [words, place] = [await opening.locator(".narration").innerText(), await next.boundingBox()];
    await expect(opening.locator(".verdict.wrong")).toBeVisible();

    release();
    await started(page);
    await expect(opening.locator("[data-live] .narration")).toHaveText(words, { useInnerText: true });
    expect(await next.boundingBox()).toEqual(place);
    expect(await doneMarks(page)).toEqual(["first-bug"]);
  });
}

test("a press that began before the wasm came is not lost", async ({ page }) => {
  const release = await holdBack(page, /app_bg\.wasm/);
  await page.goto("./");
  await button(piece(page, "first-bug"), "Rename to “Coffee note”").hover();
  await page.mouse.down();
  await Promise.all([page.waitForEvent("requestfinished", (sent) => sent.url().includes("app_bg")), release()]);
  await page.mouse.up();
  await started(page);
  await expect(piece(page, "first-bug").locator("[data-live] .narration")).toContainText("Your change is saved");
});

test("a figure shows its still until its wasm comes", async ({ page }) => {
  await holdBack(page, /\.wasm/);
  await page.goto("./#chapter-races");
  for (const id of ["late-fill", "challenge-late-fill"])
    await expect(piece(page, id).locator(".picture")).toBeVisible();
});

test("the widest design fits 320 px, and a run of 10,000 rows draws only its latest", async ({ page, lab }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  const { policy, actions } = readCase("mechanisms/play/tier-order.json");
  await loadFile(
    lab,
    JSON.stringify({
      policy: { ...policy, loadFrom: "replica" },
      actions: [...actions, ...Array(5_000).fill({ do: "read" })],
    }),
  );
  await expect(lab.locator(".party")).toHaveText([
    "Readers",
    "Cache a",
    "Cache b",
    "Shared tier",
    "Replica",
    "Database",
    "Writer",
  ]);
  expect(await lab.locator(".beat").count()).toBeLessThan(30);
  await lab.locator(".picture").scrollIntoViewIfNeeded();
  await expect(lab.locator(".beat").last()).toBeInViewport({ ratio: 0.9 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});

for (const [width, height] of [
  [390, 844],
  [1280, 720],
]) {
  test(`at ${width} px the lab starts with at most 15 controls, and its picture stays in view`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    const lab = await openPiece(page, "lab");
    expect(
      await lab.locator("button, summary, select, input, textarea").filter({ visible: true }).count(),
    ).toBeLessThanOrEqual(15);
    await (await switches(lab)).getByRole("combobox", { name: "If the database fails" }).scrollIntoViewIfNeeded();
    await expect(lab.locator(".picture")).toBeInViewport({ ratio: 0.99 });
  });
}

for (const [width, height, address] of [
  [390, 844, "#challenge-late-fill"],
  [760, 450, "?embed=challenge-late-fill"],
]) {
  test(`at ${width} by ${height}, a challenge's moves stay put beside their result`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await open(page, address);
    const stage = piece(page, "challenge-late-fill").locator(".game");
    await stage.evaluate((element) => element.scrollIntoView());
    const seats = () =>
      stage
        .locator(".seat .buttons")
        .evaluateAll((all) => all.map((seat) => Math.round(seat.getBoundingClientRect().y)));
    const before = await seats();
    for (const move of [...READ_OLD, ...WRITE]) {
      await press(stage, move);
      expect(await seats(), move).toEqual(before);
      for (const part of [".heads", ".beat >> nth=-1", ".outcome", ".seat >> nth=-1"])
        await expect(stage.locator(part)).toBeInViewport({ ratio: 0.9 });
    }
  });
}

test("the writer's lines are moved, added and removed by keyboard, and an impossible list is explained", async ({
  lab,
}) => {
  const panel = await switches(lab);
  await press(panel, "Add: publish", "Add: delete the entry");
  await button(panel, "Move up: delete the entry").press("Enter");
  await expect(button(panel, "Move up: delete the entry")).toBeFocused();
  expect((await exported(lab)).policy.write).toEqual(["commit", "invalidate", "publish"]);
  await button(panel, "Remove: save").press("Enter");
  await expect(panel).toContainText("must save exactly once");
  await press(panel, "Remove: publish");
  await expect(panel).not.toContainText("must save exactly once");
  expect((await exported(lab)).policy.write).toBeUndefined();
});

test("lists, direct writes, aborts, the shared tier and goals are reachable", async ({ lab }) => {
  await expect((await switches(lab)).getByLabel("Age is counted from")).toHaveCount(0);
  await choose(lab, "Caches", "one on each server, plus a shared tier");
  await choose(await more(lab), "Page", "list");
  await lab.getByLabel("Writes bypass your app").check();
  await press(lab, "Read", "Begin a slow write", "Writer 1: abort", "Purge the shared tier");
  const goals = await unfold(await unfold(lab, "Can any order break this design?"), "Faults and other readers");
  await goals.getByLabel("One query at a time").check();
  await goals.getByLabel("Old data goes in time").fill("2");
  await goals.getByLabel("Old data goes in time").press("Enter");
  expect(await exported(lab)).toMatchObject({
    actions: [{ context: { view: "list" } }, { direct: true }, { do: "abort" }, { do: "purge", node: "shared" }],
    goals: { maxStaleTicks: 2, oneLoad: true },
  });
});

test("the ledger's Cached column follows one reader's entry, and says whose", async ({ lab }) => {
  await choose(await more(lab), "Role", "Editor");
  await press(lab, "Read", "Write", "Read");
  await expect(ledgerRows(lab)).toHaveCount((await play(lab.page(), await exported(lab))).ledger.length);
  const cached = await lab.locator(".ledger tbody td:last-child").allTextContents();
  expect(new Set(cached.slice(3))).toEqual(new Set(["v1 Editor"]));
});

test("the JSON follows a picked row, and Undo brings the later rows back", async ({ lab }) => {
  await press(lab, "Read", "Write", "Show row 2", "JSON");
  await expect(lab.getByRole("group", { name: "Result" })).toContainText('"status": "pending"');
  await press(lab, "Undo", "Ledger");
  await expect(lab).not.toContainText("You are looking at row");
  await expect(ledgerRows(lab)).toHaveCount(6);
});

test("in an embed, Your results counts and links only what is there", async ({ page }) => {
  await open(page, "?embed=question-fill,summary");
  const summary = piece(page, "summary");
  await expect(summary).toContainText("0 of 1 done");
  await expect(summary.locator(".card").getByRole("link")).toHaveText(["What does a guard do to a slow reader?"]);
});

test("the opening's code, ledger and every row have their words", async ({ page }) => {
  await open(page, "index.ru.html");
  const opening = piece(page, "first-bug");
  const slider = opening.getByRole("slider");
  await slider.press("End");
  await opening.locator(".options button").first().click();
  await opening.locator(".code-tab").click();
  for (const key of ["Home", ...Array(6).fill("ArrowRight")]) {
    await slider.press(key);
    await expect(opening).not.toContainText("⟦?⟧");
  }
  await opening.locator(".tabs button").nth(1).click();
  const rows = opening.locator(".ledger tbody button");
  await expect(rows.nth(10)).toBeVisible();
  for (const row of await rows.all()) {
    await row.click();
    await expect(page.locator("main, #announcer").filter({ hasText: "⟦?⟧" })).toHaveCount(0);
  }
});

for (const file of ["index.html", "index.ru.html", "index.tr.html"]) {
  test(`at 320 px the bar and the lanes' names of ${file} are whole`, async ({ page }) => {
    await page.setViewportSize({ width: 320, height: 640 });
    await open(page, file);
    const cut = (all) =>
      all
        .filter((each) => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight + 1)
        .map((each) => each.textContent);
    expect(await page.locator(".masthead, #first-bug :is(.party, .chip)").evaluateAll(cut)).toEqual([]);
  });
}

test("where the key is the point, the picture names each key and shows the reader's screen", async ({ page }) => {
  const list = await openPiece(page, "forgotten-list");
  await expect(list.locator(".heads .chip code")).toHaveText([/^note:/, "notes:all"]);

  const language = await openPiece(page, "wrong-key");
  await toLastStep(language);
  const screen = language.locator(".screen").first();
  await expect(screen.locator(".address")).toContainText("Reader's screen (guest) /en/notes/");
  await expect(screen.locator(".page [lang=tr]")).toHaveText("Hoş geldiniz!");
  await expect(screen.locator(".tag")).toHaveText("wrong language");
});

test("the ledger's steps are in the page's language", async ({ page }) => {
  await open(page, "index.ru.html#lab");
  const lab = piece(page, "lab");
  const { say } = await lessonData(page);
  await press(lab, say("lab.read"));
  await expect(lab.locator(".ledger tbody td:nth-of-type(2)")).toHaveText(
    ["begin", "lookup", "load", "fill"].map((step) => say(`step.${step}`)),
  );
});
