// Work in hand outlives a reload and a change of language.
import { CAUSES, uncollected } from "./support/complaints.js";
import { expect } from "./support/fixtures.js";
import { READ_OLD, answerFillQuestion, goTo, switchLanguage, test } from "./support/hosting.js";
import { choose, loadFile, wholeLedger } from "./support/lab.js";
import { doneMarks, ledgerRows, open, openPiece, piece, press, readCase, started, share } from "./support/lesson.js";

const STORED = readCase("release-1/stored.json");

const fillStorage = (page) =>
  page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });

async function snippetOf(figure) {
  await share(figure, "Embed");
  const snippet = await figure.page().getByLabel("Paste this into the page's HTML").inputValue();
  return { snippet, dialog: figure.page().getByRole("dialog") };
}

test("the lab's run outlives leaving it and a reload, and goes into its embed", async ({ page }) => {
  await press(await openPiece(page, "lab"), "Read");
  await press(await goTo(page, "miss-then-hit"), "Next");
  await page.reload();
  const lab = await goTo(page, "lab");
  await expect(ledgerRows(lab)).toHaveCount(4);
  expect((await snippetOf(lab)).snippet).toContain("#lab/1/");
});

test("a run too long for an address outlives a reload, and its embed says that it is left out", async ({ page }) => {
  const lab = await openPiece(page, "lab");
  await loadFile(lab, JSON.stringify({ actions: Array(1000).fill({ do: "tick" }) }));
  await expect(ledgerRows(lab).last()).toHaveText("1000");
  await page.reload();
  await expect(ledgerRows(lab).last()).toHaveText("1000");
  await expect((await snippetOf(lab)).dialog.getByText("this embed starts without it")).toBeVisible();
});

test("a teacher's challenge outlives leaving it and a reload, and goes into its embed", async ({ page }) => {
  await open(page, STORED.links.challenge);
  await expect(page.getByRole("heading", { name: "The slow reader" })).toBeVisible();
  await goTo(page, "update");
  await page.reload();
  const own = await goTo(page, "own-challenge");
  await expect(own.getByRole("heading", { name: "The slow reader" })).toBeVisible();
  expect((await snippetOf(own)).snippet).toContain("#own-challenge/1/");
});

for (const storage of ["working", "full"]) {
  test(`with storage ${storage}, a change of language keeps facts, moves, notes and progress`, async ({ page }) => {
    if (storage === "full") await fillStorage(page);
    await (await openPiece(page, "diagnosis")).getByLabel("Row id").fill("guide-42");
    await press(await goTo(page, "challenge-late-fill"), ...READ_OLD);
    await (await goTo(page, "notes")).getByRole("textbox").fill("Ask about our TTL");
    await answerFillQuestion(page);
    // The page in between never shows these pieces.
    await goTo(page, "first-bug");
    await switchLanguage(page, "ru");
    await started(page);
    await switchLanguage(page, "tr");
    await expect((await goTo(page, "diagnosis")).getByRole("textbox").first()).toHaveValue("guide-42");
    await expect((await goTo(page, "challenge-late-fill")).locator(".seat.busy button")).toHaveText("sakla");
    await expect((await goTo(page, "notes")).getByRole("textbox")).toHaveValue("Ask about our TTL");
    expect(await doneMarks(page)).toEqual(["question-fill"]);
  });
}

test("a change of language keeps the homework draft", async ({ page }) => {
  await page.goto("teacher.html");
  await page.getByLabel("Title of the homework").fill("Week 3");
  await press(page, "All challenges");
  await page.getByLabel("Paste a challenge's link").fill(`https://example.org/${STORED.links.challenge}`);
  await press(page, "Add");
  await choose(page, "It opens in", "Türkçe");
  const ticked = await page.getByRole("checkbox", { checked: true }).count();
  await switchLanguage(page, "ru");
  await expect(page.getByRole("textbox").first()).toHaveValue("Week 3");
  await expect(page.getByRole("checkbox", { checked: true })).toHaveCount(ticked);
  await expect(page.locator(".own-row")).toContainText("The slow reader");
  await expect(page.getByRole("combobox")).toHaveValue("Türkçe");
});

test("a solved complaint is still solved after a reload, and can be tried again", async ({ page }) => {
  const complaint = await openPiece(page, "complaint-1");
  while (await uncollected(complaint).count()) await uncollected(complaint).first().click();
  for (const heading of ["Name the cause", "Choose what to do"]) {
    await expect(complaint).toContainText(heading);
    await complaint.locator(`[data-pick="${CAUSES["complaint-1"]}"]`).click();
  }
  await page.reload();
  await expect(complaint.getByText("Solved", { exact: true })).toBeVisible();
  await press(complaint, "Start again");
  await expect(complaint).toContainText("Name the cause");
  expect(await doneMarks(page)).toEqual(["complaint-1"]);
});

test("what the first release left in the browser opens", async ({ page }) => {
  await page.addInitScript((stored) => Object.assign(localStorage, stored), STORED.localStorage);
  await open(page, STORED.links.run);
  expect(await wholeLedger(piece(page, "lab"))).toHaveLength(readCase("release-1/run.played.json").ledger.length);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  expect(await doneMarks(page)).toEqual(["late-fill", "challenge-late-fill"]);
  await expect((await goTo(page, "notes")).getByRole("textbox")).toHaveValue("Ask about our TTL");
});
