import { test as base, expect } from "./support/fixtures.js";
import { FILL_AND_READ, READ_OLD, WRITE } from "./support/hosting.js";
import { choose } from "./support/lab.js";
import {
  announcer,
  button,
  check,
  doneMarks,
  expectTrace,
  lessonData,
  open,
  openPiece,
  piece,
  play,
  press,
  started,
  unfold,
  verdictOf,
} from "./support/lesson.js";

const LATE_FILL = "challenge-late-fill";
const CHECK = "Check every order of steps";

const DETAILS = "The other promises, and what the fix costs";
const SHOW_SAME = "Also show the promises that are the same in every row";

const SHORTEST = [...READ_OLD, ...WRITE, ...FILL_AND_READ];

const test = base.extend({
  lateFill: async ({ page }, use) => use(await openPiece(page, LATE_FILL)),
});

const moves = (challenge) => challenge.getByRole("group", { name: "Moves" }).getByRole("button");
const halves = (challenge) => challenge.locator(".halves button");

/** Sets the menus, given by their labels, and asks for the verdict. */
async function tryFix(challenge, settings) {
  await halves(challenge).last().click();
  for (const [menu, value] of Object.entries(settings)) await choose(challenge, menu, value);
  await press(challenge, CHECK);
  return challenge.locator(".fixing .verdict");
}

test("a challenge opens on its goal, then its board, and then its story", async ({ lateFill }) => {
  const [goal, board, story] = [".aim", ".game", ".story"].map((part) => lateFill.locator(part));
  await expect(goal).toHaveText("Goal: Leave old data in the cache after the write has finished, and then read it.");
  await expect(goal).toBeInViewport();
  const tops = await Promise.all([goal, board, story].map(async (part) => (await part.boundingBox()).y));
  expect(tops).toEqual(tops.toSorted((one, other) => one - other));
});

test.describe("breaking", () => {
  test("the shortest order wins at par, and leads on to the fix", async ({ page, lateFill }) => {
    await press(lateFill, ...SHORTEST.slice(0, -1));
    await expect(lateFill).toContainText("Moves: 8 · Shortest way: 9");
    await press(lateFill, SHORTEST.at(-1));
    for (const place of [lateFill, announcer(page)]) {
      await expect(place).toContainText("You broke it, and there is no shorter way. Moves: 9.");
    }
    await expect(button(lateFill, "Now fix it")).toBeFocused();
    await press(lateFill, "Now fix it");
    await expect(
      lateFill.getByText("Change the settings so that “Old data does not stay” is always true"),
    ).toBeFocused();
  });

  test("Enter again takes the next step of the request just begun", async ({ page, lateFill }) => {
    await button(lateFill, "Begin a read").press("Enter");
    await expect(button(lateFill, "Reader 1: look up")).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(button(lateFill, "Reader 1: load")).toBeFocused();
  });

  test("a longer order wins too, and is told the par", async ({ page }) => {
    const challenge = await openPiece(page, "challenge-invalidate-first");
    await press(challenge, "Begin a write", "Writer 1: delete the entry", "Writer 1: save");
    await press(
      challenge,
      "Begin a write",
      "Writer 2: delete the entry",
      ...READ_OLD,
      "Writer 2: save",
      ...FILL_AND_READ,
    );
    await expect(challenge).toContainText("You broke it. Moves: 12. The shortest way takes 9.");
  });

  test("only moves within the limits are offered, and Undo gives them back", async ({ lateFill }) => {
    await expect(moves(lateFill)).toHaveText(["Begin a read", "Begin a write"]);
    await press(lateFill, "Begin a write", "Begin a read");
    await expect(lateFill).toContainText(/You can still use: Reads\s1(?! ·)/);
    await press(lateFill, "Begin a read");
    await expect(moves(lateFill)).toHaveCount(3);
    for (const name of ["Reader 1: look up", "Reader 2: look up", "Writer 1: save"])
      await expect(button(lateFill, name)).toBeVisible();
    await press(lateFill, "Undo");
    await expect(button(lateFill, "Begin a read")).toBeVisible();
    await expect(button(lateFill, "Begin a write")).toHaveCount(0);
  });

  test("hints come in stages, and the last is the next move from here", async ({ page, lateFill }) => {
    const { say } = await lessonData(page);
    const [first, second] = [1, 2].map((stage) => say(`piece.${LATE_FILL}.hint.${stage}`));
    await expect(lateFill).not.toContainText(first);
    await press(lateFill, "Hint");
    await expect(lateFill).toContainText(first);
    await expect(lateFill).not.toContainText(second);
    await press(lateFill, "Hint");
    await expect(lateFill).toContainText(second);

    await press(lateFill, ...READ_OLD, ...WRITE, "Suggest a move");
    await expect(lateFill).toContainText("Try “Reader 1: store”. You can reach the goal in 3 more moves.");
    await expect(lateFill.locator(".moves .primary")).toHaveAccessibleName("Reader 1: store");
    await press(lateFill, "Reader 1: store");
    await expect(lateFill.locator(".advice, .moves .primary")).toHaveCount(0);
  });

  test("a lost position has no way from here, until the learner starts again", async ({ lateFill }) => {
    await press(lateFill, ...WRITE, "Hint", "Hint", "Suggest a move");
    await expect(lateFill).toContainText("You cannot reach the goal from here.");
    await expect(lateFill.locator(".moves .primary")).toHaveCount(0);
    await press(lateFill, "Start again", "Suggest a move");
    await expect(lateFill).toContainText("You can reach the goal in 9 more moves.");
  });
});

test.describe("fixing", () => {
  test("a shorter TTL is no fix, and plays its counterexample", async ({ lateFill }) => {
    await expect(await tryFix(lateFill, { "Expiry (TTL)": "after 1 second" })).toContainText(
      "there is still an order of steps that breaks “Old data does not stay”",
    );
    await expectTrace(lateFill, "Old data does not stay", 9);
    await expect(halves(lateFill).last()).not.toContainText("done");
    await unfold(lateFill, "Every promise");
    await expect(lateFill.getByRole("row", { name: "A read of a cached note" })).toHaveCount(0);
  });

  test("a right fix shows one verdict, and its limits and costs in a fold, until a switch changes", async ({
    page,
  }) => {
    const challenge = await openPiece(page, "challenge-lost-event");
    const verdict = await tryFix(challenge, { "On a hit": "check the version in the database" });
    await expect(verdict).toHaveText(
      "Fixed: “Old data does not stay” holds in every order of steps that this challenge allows.",
    );
    await expect(challenge.locator(".verdicts")).toBeHidden();
    await expect(challenge.getByRole("row", { name: "A read of a cached note" })).toBeHidden();
    await unfold(challenge, DETAILS);
    await expect(challenge).toContainText("these limits allow: Reads 2 · Writes 1 · Lost events 1.");
    await expect(challenge.getByRole("row", { name: "A read of a cached note" }).getByRole("cell")).toHaveText([
      "No database query",
      "1 version check",
    ]);
    await choose(challenge, "On a hit", "trust the entry");
    await expect(verdict).toHaveCount(0);
  });

  test("a right fix names the promise that stays broken, and opens its trace", async ({ page }) => {
    const challenge = await openPiece(page, "challenge-other-node");
    const verdict = await tryFix(challenge, { Events: "delete only older entries" });
    await expect(verdict).toHaveText(/^Fixed: “Old data does not stay”/);
    await expect((await unfold(challenge, DETAILS)).getByText("they are still broken")).toHaveText(
      /still broken: Reads see finished writes\.$/,
    );
    await expect(verdictOf(challenge, "Old data does not stay")).toHaveText("holds");
    await challenge.getByRole("button", { name: "(Reads see finished writes)" }).click();
    await expectTrace(challenge, "Reads see finished writes", 9);
  });

  test("a change that keeps the promise by breaking another is refused", async ({ page }) => {
    const challenge = await openPiece(page, "challenge-other-node");
    const verdict = await tryFix(challenge, { Events: "always delete the entry" });
    await expect(verdict).toContainText(
      "your change keeps “Old data does not stay”, but it adds a bug that breaks “Good entries are kept”",
    );
    await expect(challenge.locator(".trace")).toContainText("The shortest way to break “Good entries are kept”");
    await expect(halves(challenge).last()).not.toContainText("done");
  });
});

test("the tiers are mended by moving one of the writer's lines", async ({ page }) => {
  const challenge = await openPiece(page, "challenge-tier-order");
  await expect(await tryFix(challenge, {})).toContainText(
    "there is still an order of steps that breaks “Old data does not stay”",
  );
  await challenge.locator('.fixing [data-pick="up 2"]').press("Enter");
  await expect(await tryFix(challenge, {})).toContainText("Fixed: “Old data does not stay” holds");
});

test("each half survives a reload, and both make the challenge done", async ({ page, lateFill }) => {
  async function reload() {
    await page.reload();
    await started(page);
  }
  await press(lateFill, ...SHORTEST);
  await reload();
  await expect(halves(lateFill)).toHaveText(["1. Break it done", "2. Fix it"]);
  expect(await doneMarks(page)).toEqual([]);

  await expect(await tryFix(lateFill, { "Guard before storing": "require a lease" })).toContainText("Fixed");
  await reload();
  await expect(halves(lateFill)).toHaveText(["1. Break it done", "2. Fix it done"]);
  expect(await doneMarks(page)).toEqual([LATE_FILL]);
});

test("Read all scenarios has each of the 26 with its worked solution", async ({ page }) => {
  test.slow();
  await open(page);
  const { ofKind, say } = await lessonData(page);
  expect(ofKind("challenge")).toHaveLength(26);
  const rows = [];
  for (const { challenge } of ofKind("challenge")) {
    const { trace } = (await check(page, challenge.scenario)).promises[challenge.promise];
    rows.push((await play(page, challenge.scenario)).ledger.length + trace.length);
  }

  await page.goto("./read-all.html");
  for (const [index, { id, challenge }] of ofKind("challenge").entries()) {
    const solution = await unfold(piece(page, id), "Worked solution");
    for (const half of ["broke", "fixed"]) await expect(solution).toContainText(say(`piece.${id}.${half}`));
    await expect(solution.getByRole("table", { name: "Ledger" }).getByRole("rowheader"), id).toHaveCount(rows[index]);
    await expect(verdictOf(solution.locator(".mend").first(), say(`promise.${challenge.promise}`)), id).toHaveText(
      "holds",
    );
  }
});

test.describe("the comparison", () => {
  const NEED_A_FAULT = ["private-stays-private", "right-reader", "nothing-invented"];
  const cell = (table, design, promise) =>
    table
      .getByRole("row")
      .filter({ has: table.page().getByRole("rowheader", { name: design, exact: true }) })
      .locator(`[data-label="${promise}"]`);

  for (const [fault, limits, policy, tried = []] of [
    [undefined, {}, {}],
    ["The note is made private", { visibility: 1 }, {}, ["private-stays-private"]],
    ["An editor reads too", { contexts: [{}, { role: "editor" }] }, {}],
    ["Another tenant reads too", { contexts: [{}, { tenant: "other" }] }, {}, ["right-reader"]],
    ["Each server has a cache", {}, { caches: "per-node" }],
  ]) {
    test(`every cell agrees with cacheLesson.check: ${fault ?? "No faults"}`, async ({ page }) => {
      const comparison = await openPiece(page, "comparison");
      const { designs, say } = await lessonData(page);
      await comparison.getByLabel(SHOW_SAME).check();
      if (fault) await comparison.getByLabel(fault).check();
      await expect(comparison.getByRole("table").first().getByRole("rowheader")).toHaveText(
        Object.keys(designs).map((name) => say(`preset.${name}`)),
      );
      for (const [name, design] of Object.entries(designs)) {
        const { promises } = await check(page, { policy: { ...design, ...policy }, limits });
        for (const [promise, { verdict }] of Object.entries(promises)) {
          const isUntried = verdict === "holds" && NEED_A_FAULT.includes(promise) && !tried.includes(promise);
          const tag = cell(comparison, say(`preset.${name}`), say(`promise.${promise}`)).locator(".tag");
          await expect(tag).toHaveText(isUntried ? "not tried" : verdict);
        }
      }
    });
  }

  test("columns that are the same in every row are hidden until they are asked for", async ({ page }) => {
    const comparison = await openPiece(page, "comparison");
    const columns = () =>
      comparison
        .locator("table.comparison")
        .first()
        .locator("td:has(.tag)")
        .evaluateAll((cells) =>
          Object.entries(Object.groupBy(cells, (each) => each.dataset.label)).map(([promise, own]) => ({
            promise,
            differs: new Set(own.map((each) => each.querySelector(".tag").textContent)).size > 1,
          })),
        );
    await expect(comparison.getByText("waiting")).toHaveCount(0);
    const shown = await columns();
    await comparison.getByLabel(SHOW_SAME).check();
    await expect.poll(async () => (await columns()).length).toBeGreaterThan(shown.length);
    expect(shown).toEqual((await columns()).filter(({ differs }) => differs));
  });

  test("a TTL bounds staleness until a fill stalls, and the cell without a bound opens its run", async ({ page }) => {
    const comparison = await openPiece(page, "comparison");
    const row = comparison.locator(".staleness").getByRole("row", { name: "Cache-aside with a TTL" });
    await expect(row.locator(".tag")).toHaveText(["under 2 seconds", "no limit found"]);
    await row.getByRole("button").click();
    await comparison.locator(".bounds").getByRole("slider").press("End");
    await expect(comparison.locator(".bounds .narration")).toContainText("Old data goes in time");
  });

  test("a cell that was not tried turns on the fault that tries it", async ({ page }) => {
    const comparison = await openPiece(page, "comparison");
    await comparison.getByLabel(SHOW_SAME).check();
    const privacy = cell(comparison, "Expiry only", "Private stays private");
    await privacy.getByRole("button", { name: "not tried" }).click();
    await expect(privacy.locator(".tag")).toHaveText("broken");
    await expect(comparison.getByLabel("The note is made private")).toBeChecked();
  });

  test("with every fault it can be stopped, lets other searches run, and explains what is unknown", async ({
    page,
  }) => {
    test.slow();
    const comparison = await openPiece(page, "comparison");
    for (const fault of await comparison.getByRole("checkbox").all()) await fault.check();
    // The check ends in the same breath as the Stop, so nothing here waits on a clock.
    await comparison.getByRole("button", { name: "Stop the search" }).evaluate(async (stop) => {
      await window.cacheLesson.check({});
      stop.click();
    });
    await expect(comparison.getByText("waiting").first()).toBeVisible();
    await press(comparison, "Check the rest");
    await expect(comparison.getByText("waiting")).toHaveCount(0, { timeout: 80_000 });
    await expect(comparison.locator(".tag.unknown").first()).toBeVisible();
    await expect(comparison).toContainText("“Unknown” means that there were too many orders of steps");
  });

  test("a fault breaks a cell that held, the cell opens its trace, and both go with the fault", async ({ page }) => {
    const comparison = await openPiece(page, "comparison");
    const guarded = cell(comparison, "Cache-aside with a version guard", "Old data does not stay");
    await expect(guarded).toHaveText("holds");
    await expect(comparison).toContainText("these limits allow: Reads 2 · Writes 1.");

    await comparison.getByLabel("The cache restarts empty").check();
    await expect(comparison).toContainText("these limits allow: Reads 2 · Writes 1 · Purges 1.");
    await expect(comparison.getByText("waiting")).toHaveCount(0);
    await guarded.getByRole("button", { name: "broken" }).click();
    await expect(comparison.locator(".trace .heading").first()).toBeFocused();
    await expectTrace(comparison, "Old data does not stay", 10);

    await comparison.getByLabel("The cache restarts empty").uncheck();
    await expect(guarded).toHaveText("holds");
    await expect(comparison.locator(".trace")).toHaveCount(0);
  });
});

test("a fix's untried promise can be tried beyond the challenge's limits", async ({ page }) => {
  const challenge = await openPiece(page, "challenge-late-fill");
  await press(challenge, "2. Fix it", CHECK);
  await unfold(challenge, "Every promise");
  await expect(verdictOf(challenge.locator(".found"), "Private stays private")).toHaveText("not tried");
  await challenge.getByRole("button", { name: "(Private stays private)" }).click();
  await expect(verdictOf(challenge.locator(".wider"), "Private stays private")).toHaveText("broken");
});

test("a teacher's challenge about a stampede is broken and fixed", async ({ page }) => {
  const scenario = { policy: { fill: "known-version" }, goals: { oneLoad: true } };
  const file = { format: 1, scenario, promise: "one-load", unlock: { misses: ["join-until-invalidated"] } };
  await open(page, `#own-challenge/1/${Buffer.from(JSON.stringify(file)).toString("base64url")}`);
  const challenge = piece(page, "own-challenge");
  await press(challenge, ...READ_OLD, "Begin a read", "Reader 2: look up", "Reader 2: load", "Now fix it");
  await choose(challenge, "Readers who miss together", "share one query, until the key is invalidated");
  await press(challenge, "Check every order of steps");
  await expect(challenge).toContainText("Fixed: “One query at a time” holds");
});
