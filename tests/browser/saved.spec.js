import { test as base, expect } from "./support/fixtures.js";
import { goTo } from "./support/hosting.js";
import {
  announcer,
  answer,
  doneMarks,
  downloaded,
  lessonData,
  open,
  openPiece,
  piece,
  press,
  started,
  unfold,
} from "./support/lesson.js";

const LESSON = "cache-invalidation";
const MARKS = `cache-lesson:marks:${LESSON}:`;
const NOTES = `cache-lesson:notes:${LESSON}:`;

const test = base.extend({
  lesson: async ({ page }, use) => {
    await open(page);
    await use(await lessonData(page));
  },
  say: ({ lesson }, use) => use(lesson.say),
  questions: ({ lesson }, use) =>
    use(lesson.ofKind("choice").filter(({ id }) => ["question-fill", "question-outage"].includes(id))),
});

const panel = (page) => piece(page, "notes");
const notes = (page) => panel(page).getByRole("textbox", { name: "Your notes" });
const writeNotes = async (page, text) =>
  (await goTo(page, "notes")).getByRole("textbox", { name: "Your notes" }).fill(text);
const notices = (page) => page.locator("#notices");
const stored = (page) => page.evaluate(() => ({ ...localStorage }));
const expectDone = (page, ...pieces) => expect.poll(() => doneMarks(page)).toEqual(pieces.map(({ id }) => id));

async function reload(page) {
  await page.reload();
  await started(page);
}

async function importFile(page, content) {
  const buffer = Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
  await panel(page)
    .getByLabel("Import an exported file")
    .setInputFiles({ name: "notes.json", mimeType: "application/json", buffer });
}

const erase = async (page) => press(await unfold(panel(page), "Erase notes and progress"), "Erase everything");

test("notes, answers and progress survive a reload", async ({ page, lesson, questions: [first, second] }) => {
  const ownAnswer = async () =>
    (await goTo(page, lesson.ofKind("open")[0].id)).getByRole("textbox", { name: "Your answer" });
  await answer(page, first, { right: true });
  await answer(page, second, { right: false });
  await (await ownAnswer()).fill("Only on this node.");
  await writeNotes(page, "Çay <b>& “tea”</b>\n🍵");
  await reload(page);

  await expect(notes(page)).toHaveValue("Çay <b>& “tea”</b>\n🍵");
  await expect(await ownAnswer()).toHaveValue("Only on this node.");
  await expect(await goTo(page, first.id)).toContainText("Right.");
  await expect(await goTo(page, second.id)).toContainText("Not quite.");
  await expectDone(page, first);
  await expect((await goTo(page, "summary")).locator("[data-live] li > a:first-child")).toHaveAttribute(
    "href",
    `#${second.id}`,
  );
});

test("two tabs see each other's work and keep all of it", async ({ page, context, questions: [first, second] }) => {
  const other = await context.newPage();
  await open(other);
  await answer(page, first, { right: true });
  await answer(other, second, { right: true });
  await goTo(page, "notes");
  await writeNotes(other, "From the other tab.");
  await expect(notes(page)).toHaveValue("From the other tab.");
  for (const tab of [page, other]) await expectDone(tab, first, second);
  await reload(page);
  await expectDone(page, first, second);
});

test("a tab that missed the other's changes does not overwrite them", async ({
  page,
  context,
  questions: [first, second],
}) => {
  const asleep = await context.newPage();
  await asleep.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation(), true));
  await open(asleep, "#notes");
  await answer(page, first, { right: true });
  await writeNotes(page, "Tea");
  await expect.poll(async () => (await stored(asleep))[NOTES]).toContain("Tea");
  await expect(notes(asleep)).toHaveValue("");

  await writeNotes(asleep, "Coffee");
  await answer(asleep, second, { right: true });
  await expectDone(page, first, second);
  await reload(page);
  await expect(notes(page)).toHaveValue(/^(Tea\s+Coffee|Coffee\s+Tea)$/);
});

/** Runs in the page. Uses up the real quota. */
function fillStorage() {
  for (let size = 2 ** 22, count = 0; size >= 1; count += 1) {
    try {
      localStorage.setItem(`filler ${count}`, "x".repeat(size));
    } catch {
      size /= 2;
    }
  }
}

/** Runs in the page. This is what Chromium does where site data is blocked. */
function blockStorage() {
  Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("Access is denied for this document.", "SecurityError");
    },
  });
}

for (const [state, spoil] of Object.entries({ blocked: blockStorage, full: fillStorage })) {
  test(`with storage ${state}, the lesson goes on, says so, and can export`, async ({
    page,
    say,
    questions: [first],
  }) => {
    await page.addInitScript(spoil);
    await reload(page);
    await answer(page, first, { right: true });
    await expect(notices(page)).toContainText(say("saved.blocked"));
    await writeNotes(page, "Not saved.");
    await expect(panel(page)).toContainText(say("saved.blocked"));
    await expectDone(page, first);
    expect(await downloaded(panel(page))).toMatchObject({ marks: { [first.id]: 1 }, notes: { notes: "Not saved." } });
  });
}

test("once full storage has room again, what was unsaved is saved", async ({ page, say }) => {
  await open(page, "#notes");
  await page.evaluate(fillStorage);
  await writeNotes(page, "Tea");
  await expect(panel(page)).toContainText(say("saved.blocked"));
  await page.evaluate(() => localStorage.clear());
  await writeNotes(page, "Tea, then coffee");
  await expect(panel(page)).not.toContainText(say("saved.blocked"));
  await reload(page);
  await expect(notes(page)).toHaveValue("Tea, then coffee");
});

for (const [state, marks, written] of [
  ["cannot be read", '{"format":1,"marks":{"upd', '{"format":1,"notes":["Tea"]}'],
  ["is from a newer version", '{"format":2,"marks":{"update":1}}', '{"format":2,"notes":{"notes":"Tea"}}'],
]) {
  test(`stored data that ${state} is kept, and the learner is told`, async ({ page, say, questions: [first] }) => {
    const before = { [MARKS]: marks, [NOTES]: written };
    await page.evaluate((items) => Object.assign(localStorage, items), before);
    await reload(page);
    await answer(page, first, { right: true });
    await writeNotes(page, "Coffee");
    await expect(notices(page)).toContainText(say("saved.unreadable"));
    await expect(panel(page)).toContainText(say("saved.unreadable"));
    await expectDone(page, first);
    expect(await stored(page)).toEqual(before);
  });
}

test("an export survives erasing, and importing adds it to newer work", async ({
  page,
  say,
  questions: [first, second],
}) => {
  await answer(page, first, { right: true });
  await writeNotes(page, "Tea");
  const file = await downloaded(panel(page));
  expect(file).toMatchObject({ format: 1, lesson: LESSON });

  await erase(page);
  await expect(announcer(page)).toHaveText(say("saved.erased"));
  await expect(notes(page)).toHaveValue("");
  await expect(await goTo(page, first.id)).not.toContainText("Right.");
  await expectDone(page);
  expect(await stored(page)).toEqual({});

  await answer(page, second, { right: true });
  await writeNotes(page, "Coffee");
  await importFile(page, file);
  await expect(announcer(page)).toHaveText(say("saved.imported"));
  await reload(page);
  await expectDone(page, first, second);
  await expect(notes(page)).toHaveValue("Coffee\n\nTea");
});

test("erasing reaches an open tab, which does not bring the work back", async ({
  page,
  context,
  questions: [first],
}) => {
  await answer(page, first, { right: true });
  await writeNotes(page, "Tea");
  const other = await context.newPage();
  await openPiece(other, "notes");
  await expect(notes(other)).toHaveValue("Tea");
  await erase(page);
  await expect(notes(other)).toHaveValue("");
  await expectDone(other);
  expect(await stored(other)).toEqual({});
});

test("a bad import says why and changes nothing", async ({ page, say, questions: [first, second] }) => {
  await answer(page, first, { right: true });
  await writeNotes(page, "Tea");
  const before = await stored(page);
  const good = { format: 1, lesson: LESSON, marks: { [second.id]: 1 }, notes: { notes: "Coffee" } };
  for (const [content, reason] of [
    ["", say("error.empty")],
    [JSON.stringify(good).slice(0, -1), "stops too early"],
    [{ ...good, format: 2 }, say("error.newer-format", { value: 2 })],
    [{ ...good, lesson: "pottery" }, "pottery"],
    [{ ...good, notes: { notes: 7 } }, "notes.notes"],
    [{ ...good, marks: undefined }, say("error.missing-field", { field: "marks" })],
  ]) {
    await importFile(page, content);
    await expect(panel(page)).toContainText(reason);
    expect(await stored(page)).toEqual(before);
  }
  await expect(notes(page)).toHaveValue("Tea");
  await expectDone(page, first);
});
