import { readFileSync, readdirSync } from "node:fs";
import { checked, editorOf, solveExercise, typeCode, verdictIn } from "./support/exercises.js";
import { expect, test } from "./support/fixtures.js";
import { switchLanguage } from "./support/hosting.js";
import {
  CASES,
  announcer,
  axeViolations,
  doneMarks,
  lessonData,
  open,
  openPiece,
  press,
  readCase,
  started,
  unfold,
} from "./support/lesson.js";

const program = (path) => readFileSync(new URL(`code/${path}`, CASES), "utf8");
const checkCode = (page, request) => page.evaluate((request) => window.cacheLesson.checkCode(request), request);
const ONE_READ = { one: { before: [{ call: "read" }] } };

test("every exercise fails as it starts, and can be passed on a phone without typing", async ({ page }) => {
  test.slow();
  await page.setViewportSize({ width: 390, height: 844 });
  await open(page);
  const exercises = (await lessonData(page)).ofKind("exercise");
  expect(exercises).toHaveLength(12);
  for (const exercise of exercises) {
    const piece = await openPiece(page, exercise.id);
    await solveExercise(piece, exercise);
    await expect(piece).toContainText("What it costs");
    await expect(piece).not.toContainText("⟦?⟧");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  }
  expect((await doneMarks(page)).sort()).toEqual(exercises.map(({ id }) => id).sort());
});

test("the page's function gives every case its expected promises", async ({ page }) => {
  test.slow();
  await open(page);
  for (const name of readdirSync(new URL("code", CASES))) {
    const [trials, reference] = [readCase(`code/${name}/trials.json`), program(`${name}/start.js`)];
    for (const [file, expected] of Object.entries(readCase(`code/${name}/expected.json`))) {
      const result = await checkCode(page, { source: program(`${name}/${file}.js`), trials, reference });
      for (const [trial, { promises }] of Object.entries(result.trials)) {
        const broken = Object.keys(promises).filter((promise) => promises[promise].verdict === "broken");
        expect(broken.sort(), `${name}/${file}: ${trial}`).toEqual(expected[trial].toSorted());
      }
    }
  }
});

test("the editor and the interpreter load only when code is on screen", async ({ page, requests }) => {
  const forCode = () => requests.filter((url) => /editor|interpreter/.test(url));
  await openPiece(page, "miss-then-hit");
  await page.waitForLoadState("networkidle");
  expect(forCode()).toEqual([]);
  await expect(editorOf(await openPiece(page, "code-first-delete"))).toBeVisible();
  await expect.poll(forCode).toHaveLength(4);
});

test("a failure names its line, marks it, and can be stepped through", async ({ page }) => {
  const piece = await openPiece(page, "code-late-fill");
  await typeCode(piece, program("late-fill/start.js"));
  await checked(piece, "Your code fails");
  await expect(piece.locator(".is-at-fault")).toContainText("redis.set");
  await expect(announcer(page)).toContainText("stores data that was loaded before the save");
  expect(await axeViolations(page, "#code-late-fill")).toEqual([]);
  await press(piece, "Step through it", "Next");
  await expect(piece.locator(".is-running")).toContainText("redis.get");
});

test("a pass is withdrawn when the code changes, and a failure says that it is old", async ({ page }) => {
  const piece = await openPiece(page, "code-late-fill");
  await typeCode(piece, program("late-fill/fixed-lease.js"));
  await checked(piece, "Your code passes all");
  await typeCode(piece, program("late-fill/wrong-delete-twice.js"));
  await expect(verdictIn(piece)).toHaveCount(0);
  await checked(piece, "Your code fails");

  await typeCode(piece, program("late-fill/fixed-lease.js"));
  await expect(verdictIn(piece)).toContainText("before your last change");
});

test("Tab leaves the editor", async ({ page }) => {
  const piece = await openPiece(page, "code-first-delete");
  await editorOf(piece).press("Tab");
  await expect(piece.locator(".edits button").first()).toBeFocused();
});

test("typed code outlives a tap, a reload and another language", async ({ page }) => {
  const piece = await openPiece(page, "code-first-delete");
  await typeCode(piece, "// My own fix");
  await piece.locator('.edits [data-pick="0"]').click();
  await press(piece, "Go back to the code that I typed");
  await page.reload();
  await started(page);
  await expect(editorOf(piece)).toHaveText("// My own fix");
  await switchLanguage(page, "tr");
  await expect(piece.locator(".code-editor")).toContainText("// My own fix");
});

test("a link shows its code, earns no mark, and never replaces the learner's own", async ({ page }) => {
  const piece = await openPiece(page, "code-late-fill");
  await typeCode(piece, program("late-fill/fixed-lease.js"));
  const link = await (await unfold(piece, "Share this code")).getByRole("textbox").inputValue();
  await typeCode(piece, "// My own fix");
  await page.goto(link);
  await expect(piece).toContainText("This code came from a link.");
  await checked(piece, "Your code passes all");
  expect(await doneMarks(page)).toEqual([]);
  await press(piece, "Go back to my code");
  await expect(editorOf(piece)).toHaveText("// My own fix");
});

const BAD = [
  ["return (;", "Line 2: This is not valid JavaScript"],
  ["while (true) {}", "endless loop"],
  ["/(a+)+$/.test('a'.repeat(60) + 'b')", "endless loop"],
  ["const down = (n) => down(n + 1) + 1; down(0)", "too deeply"],
  ["return JSON.parse('['.repeat(1e5))", "too deeply"],
  [`return ${"(".repeat(20_000)}1${")".repeat(20_000)}`, "too deeply"],
  ["const all = []; for (;;) all.push(new Array(1e5).fill(1))", "too much memory"],
  ["let text = 'x'; for (;;) text += text", "too much memory"],
  ["return new Array(2 ** 32 - 1).join('')", "too much memory"],
  ["try { await redis.eval('return 1') } catch {}", "does not have redis.eval"],
  [`// ${"x".repeat(64_000)}`, "64 kB"],
];

test("bad code gets a plain message, again and again, and the checker still works", async ({ page }) => {
  await open(page);
  for (const [body, message] of [...BAD, ...BAD]) {
    const refusal = await checkCode(page, { source: `async function read() {\n${body}\n}`, trials: ONE_READ }).catch(
      String,
    );
    expect(String(refusal).replaceAll("`", ""), body.slice(0, 60)).toContain(message);
  }
  const { trials } = await checkCode(page, { source: "const read = async () => 1;", trials: ONE_READ });
  expect(trials.one.promises.answers.verdict).toBe("holds");
});

test("a syntax error is marked at its line, and the code stays", async ({ page }) => {
  const piece = await openPiece(page, "code-first-delete");
  await typeCode(piece, "async function read(id) {\n  return (;\n}");
  await checked(piece, "Line 2: This is not valid JavaScript");
  await expect(piece.locator(".is-at-fault")).toContainText("return (;");
});

test("code reaches nothing of the page, and what it says stays text", async ({ page }) => {
  const piece = await openPiece(page, "code-first-delete");
  const seen =
    "[typeof window, typeof document, typeof fetch, typeof localStorage].join().replaceAll('undefined', '-')";
  await typeCode(
    piece,
    `async function read() { throw new Error("<img src=x>" + ${seen}); }\nasync function write(id, changes) { await db.notes.save(id, changes); }`,
  );
  await checked(piece, "Your code fails");
  await expect(piece.locator(".ordering")).toContainText("<img src=x>-,-,-,-");
  await expect(piece.locator("img")).toHaveCount(0);
});

test("own code lists its bugs before its limits, and says what was not tried", async ({ page }) => {
  const piece = await openPiece(page, "own-code");
  await typeCode(piece, program("first-delete/start.js"), "Your functions");
  await typeCode(piece, 'read("tea")\nwrite("tea", { title: "Coffee note" })', "Example calls, one on each line");
  await checked(piece, "The checker found");
  await expect(piece.locator(".trials").first()).toContainText("no TTL");
  await expect(piece.locator(".trials").last()).toContainText("Two misses at once");
  await expect(piece.locator(".findings")).toContainText("does not try code that needs time to pass");
  expect(await axeViolations(page, "#own-code")).toEqual([]);
});

test("a long search shows its progress, and a stopped one is no pass", async ({ page }) => {
  const piece = await openPiece(page, "own-code");
  const crowd = "await Promise.all([1, 2, 3, 4, 5].map((n) => db.notes.get(n)));";
  await typeCode(
    piece,
    `async function read() { ${crowd} }\nasync function write() { await db.notes.save(1, {}); ${crowd} }`,
    "Your functions",
  );
  await typeCode(piece, "read()\nwrite()", "Example calls, one on each line");
  await press(piece, "Check my code");
  await expect(piece.locator(".searching")).toContainText("Checking trial");
  await press(piece, "Stop the search");
  await expect(piece.locator(".findings")).toContainText(/did not finish|stopped before/);
  await expect(piece.locator(".verdict.right")).toHaveCount(0);
});
