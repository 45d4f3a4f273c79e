import { readdirSync } from "node:fs";
import { expect } from "./support/fixtures.js";
import { FILL_AND_READ, READ_OLD, WRITE } from "./support/hosting.js";
import { FIRST_CLICKS, choose, link, more, paste, switches, test } from "./support/lab.js";
import {
  CASES,
  announcer,
  button,
  check,
  expectTrace,
  ledgerRows,
  lessonData,
  open,
  openPiece,
  piece,
  play,
  press,
  readCase,
  toLastStep,
  unfold,
  verdictOf,
} from "./support/lesson.js";
import { wasmMemories, watchMemory } from "./support/memory.js";

const START = "Check every order of steps";
const STOP = "Stop the search";

/** It has more states than the page has memory for. */
const ENDLESS = {
  policy: { fill: "known-version", events: "evict-if-older", caches: "per-node" },
  limits: { reads: 6, writes: 6, visibility: 2, drops: 2, duplicates: 2, evictions: 2, purges: 2 },
};

const checker = (lab) => unfold(lab, "Can any order break this design?");

test.describe("cacheLesson.check", () => {
  test("every case has its verdicts and trace lengths, and each trace's last move breaks its promise", async ({
    page,
  }) => {
    await open(page);
    const expectations = readdirSync(new URL("check/", CASES)).filter((name) => name.endsWith(".expected.json"));
    expect(expectations).not.toEqual([]);
    for (const name of expectations) {
      const scenario = readCase(`check/${name.replace(".expected", "")}`);
      const brokenAfter = async (moves) =>
        (await play(page, { ...scenario, actions: [...(scenario.actions ?? []), ...moves] })).broken;
      const { complete, promises } = await check(page, scenario);
      const found = {};
      for (const [promise, { verdict, trace }] of Object.entries(promises)) {
        found[promise] = verdict === "broken" ? trace.length : verdict;
        if (verdict !== "broken") continue;
        expect(await brokenAfter(trace), name).toContain(promise);
        expect(await brokenAfter(trace.slice(0, -1)), name).not.toContain(promise);
      }
      expect.soft({ complete, found }, name).toEqual({ complete: true, found: readCase(`check/${name}`) });
    }
  });

  test("bad input rejects with an Error that names the field, and the next call works", async ({ page }) => {
    await open(page);
    const rejection = (input) =>
      window.cacheLesson.check(input).then(
        () => "it was not rejected",
        (error) => (error instanceof Error ? error.message : "the reason is not an Error"),
      );
    for (const [scenario, message] of [
      [undefined, "should be a JSON object"],
      [{ limits: { reeds: 1 } }, "limits.reeds is not a known field"],
      [{ limits: { reads: -1 } }, "limits.reads must be a whole number"],
      [{ actions: [{ do: "deliver", event: "e1" }] }, /actions\[0\].*not pending/],
    ]) {
      expect.soft(await page.evaluate(rejection, scenario)).toMatch(message);
    }
    expect((await check(page, {})).complete).toBe(true);
  });

  test("a search that fills its memory claims nothing, and all the wasm stays under 256 MB", async ({ page }) => {
    test.setTimeout(180_000);
    await watchMemory(page);
    await openPiece(page, "comparison");
    const { complete, promises } = await check(page, ENDLESS);
    expect(complete).toBe(false);
    expect(new Set(Object.values(promises).map(({ verdict }) => verdict))).toEqual(new Set(["broken", "unknown"]));

    const sizes = await wasmMemories(page);
    expect(sizes, "the app's and the search's").toHaveLength(2);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(256_000_000);
  });
});

test.describe("the lab's checker", () => {
  test("a broken promise opens its shortest trace", async ({ lab }) => {
    const panel = await checker(lab);
    await press(panel, START);
    await expect(verdictOf(panel, "Old data does not stay")).toHaveText("broken");
    await press(panel, "Show how (moves: 9) (Old data does not stay)");
    await expect(panel.locator(".trace .heading").first()).toBeFocused();
    await expectTrace(panel, "Old data does not stay", 9);
  });

  test("holds comes with its limits, and is withdrawn when a limit or a switch changes", async ({ page, lab }) => {
    const panel = await checker(lab);
    await choose(panel, "Reads", "1");
    await press(panel, START);
    await expect(verdictOf(panel, "Old data does not stay")).toHaveText("not tried");
    await expect(verdictOf(panel, "Hidden fields stay hidden")).toHaveText("holds");
    for (const place of [panel, announcer(page)]) {
      await expect(place).toContainText("these limits allow: Reads 1 · Writes 1.");
    }

    await choose(panel, "Reads", "2");
    await expect(panel.locator(".verdicts")).toHaveCount(0);
    await press(panel, START);
    await expect(verdictOf(panel, "Old data does not stay")).toHaveText("broken");
    await expect(panel).toContainText("these limits allow: Reads 2 · Writes 1.");

    await choose(await switches(lab), "Start from a design", "Checked on every read");
    await expect(panel.locator(".verdicts")).toHaveCount(0);
    await press(panel, START);
    await expect(verdictOf(panel, "Old data does not stay")).toHaveText("holds");
  });

  test("a long search shows progress, lets the lab work, and never says holds once stopped", async ({ page, lab }) => {
    await paste(lab, ENDLESS);
    const panel = await checker(lab);
    await press(panel, START);
    const progress = panel.getByText(/^The check is running\. Situations tried so far: [1-9]/);
    await expect(progress).not.toHaveText(await progress.textContent());

    await press(lab, "Code");
    await expect(button(lab, "Code")).toHaveAttribute("aria-pressed", "true");
    await expect(progress).toBeVisible();

    await press(panel, STOP);
    for (const place of [panel, announcer(page)]) await expect(place).toContainText("The check stopped early");
    await expect(verdictOf(panel, "Readers get their own page")).toHaveText("unknown");
    await expect(panel).not.toContainText(/holds/i);
    await expect(button(panel, START)).toBeFocused();
  });

  test("changing the design abandons a long search, and the next one ends", async ({ lab }) => {
    await paste(lab, ENDLESS);
    const panel = await checker(lab);
    await press(panel, START);
    await expect(panel).toContainText(/Situations tried so far: [1-9]/);
    await paste(lab, { actions: [{ do: "read" }] });
    await expect(ledgerRows(lab).first()).toBeVisible();
    await press(panel, START);
    await expect(panel).toContainText(
      "The check tried every order of steps that these limits allow: Reads 2 · Writes 1.",
    );
  });

  test("a promise that the limits could not break is not tried, and one tap tries it", async ({ lab }) => {
    const panel = await checker(lab);
    await press(panel, START);
    for (const [promise, offer, verdict] of [
      ["Private stays private", "Try it with Visibility changes\u00a01", "broken"],
      ["Readers get their own page", "Also try another customer (tenant)", "broken"],
      ["Only saved data is shown", "Try it with Cache outages\u00a01", "holds"],
    ]) {
      await expect(verdictOf(panel, promise)).toHaveText("not tried");
      await press(panel, `${offer} (${promise})`);
      await expect(verdictOf(panel, promise)).toHaveText(verdict);
    }
    await expect(panel.getByRole("combobox", { name: "Visibility changes" })).toHaveValue("1");
  });

  test("its limits cover the leak that the learner has just caused", async ({ lab }) => {
    await press(lab, ...FIRST_CLICKS);
    const panel = await checker(lab);
    await press(panel, START);
    await expect(verdictOf(panel, "Private stays private")).toHaveText("broken");
  });

  test("a won challenge is checked within its whole limits", async ({ page }) => {
    await press(
      await openPiece(page, "challenge-late-fill"),
      ...READ_OLD,
      ...WRITE,
      ...FILL_AND_READ,
      "Try it in the lab",
    );
    const panel = await checker(piece(page, "lab"));
    await press(panel, START);
    await expect(verdictOf(panel, "Old data does not stay")).toHaveText("broken");
  });

  test("what the run on screen breaks never holds, and one tap widens the search to it", async ({ lab }) => {
    await press(lab, ...FIRST_CLICKS);
    const panel = await checker(lab);
    await choose(panel, "Visibility changes", "0");
    await press(panel, START);
    const verdict = panel.locator(".verdicts > li").filter({ hasText: "Private stays private" });
    await expect(verdict).toContainText("brokenThe run on screen breaks this promise");
    await verdict.getByRole("button", { name: "Try it with" }).click();
    await expect(verdict.getByRole("button", { name: "Show how" })).toBeVisible();
  });

  for (const [label, text] of [
    [/^“Old data goes in time”/, "300"],
    [/TTL/, "60s"],
  ]) {
    test(`no search runs while a field holds the refused ${text}`, async ({ lab }) => {
      await switches(lab);
      const panel = await checker(lab);
      await unfold(panel, "Faults and other readers");
      const field = lab.getByRole("textbox", { name: label });
      await field.fill(text);
      await field.blur();
      for (let presses = 0; presses < 2; presses += 1) await button(panel, START).click({ force: true });
      await expect(field).toHaveValue(text);
      await expect(lab.getByText("must be a whole number")).toBeVisible();
      await expect(panel).toContainText("Correct it or empty it first");
      await expect(panel.locator(".verdicts")).toHaveCount(0);
      await field.fill("2");
      await field.blur();
      await press(panel, START);
      await expect(verdictOf(panel, "Old data does not stay")).toHaveText("broken");
    });
  }

  test("a typed reader has a box, limits leave Redo alone, and Reset forgets who was asking", async ({ lab }) => {
    const language = (await more(lab)).getByRole("textbox", { name: "Language" });
    await language.fill("de");
    await press(lab, "Read", "Write", "Undo");
    const panel = await checker(lab);
    const reader = (await unfold(panel, "Faults and other readers")).getByRole("checkbox", { name: "Guest/de/main" });
    await reader.uncheck();
    await press(lab, "Redo");
    await expect(reader).not.toBeChecked();
    await press(lab, "Reset");
    await expect(language).toHaveValue("en");
  });

  test("a link carries the limits", async ({ context, lab }) => {
    await choose(await checker(lab), "Writes", "3");
    const tab = await context.newPage();
    await tab.goto(await link(lab));
    await expect((await checker(piece(tab, "lab"))).getByRole("combobox", { name: "Writes" })).toHaveValue("3");
  });

  test("a search makes no Worker", async ({ page }) => {
    await page.addInitScript(() => {
      window.workers = 0;
      window.Worker = window.SharedWorker = function () {
        window.workers += 1;
      };
    });
    const panel = await checker(await openPiece(page, "lab"));
    await press(panel, START);
    await expect(verdictOf(panel, "Old data does not stay")).toHaveText("broken");
    expect(await page.evaluate(() => window.workers)).toBe(0);
  });
});

test.describe("a scenario's mend", () => {
  async function mendOf(page, id) {
    const scenario = await openPiece(page, id);
    await toLastStep(scenario);
    return scenario.locator(".mend");
  }

  test("that holds in every ordering says so, with its limits", async ({ page }) => {
    const mend = await mendOf(page, "trusted-hit");
    await expect(mend).toContainText(
      /“Reads see finished writes” was kept in every order of steps that we tried\..*The check tried every order of steps that these limits allow: Reads\s\d/,
    );
    await expect(mend).not.toContainText("can still break");
  });

  test("that mends only its run says so, and plays the order that defeats it", async ({ page }) => {
    const mend = await mendOf(page, "invalidate-first");
    await expect(mend).toContainText(
      "This change fixes the bug that you just saw. But a different bug can still break the promise “Old data does not stay”.",
    );
    const defeat = await unfold(mend, "See the order that still breaks it");
    await defeat.getByRole("slider").press("End");
    await expect(defeat.locator(".narration")).toContainText("Old data does not stay");

    const { counterexample } = (await lessonData(page)).pieces.find(({ id }) => id === "invalidate-first");
    expect((await play(page, counterexample)).broken).toContain("settles");
    expect(counterexample.policy?.write ?? "commit-then-invalidate").toBe("commit-then-invalidate");
  });
});

test("readiness follows the lab's policy, and needs the facts as well", async ({ page }) => {
  const readiness = await openPiece(page, "readiness");
  const { say } = await lessonData(page);
  const everyOrder = readiness.getByRole("group", { name: "In every order of steps" });
  const design = async (name) => {
    await choose(await switches(await openPiece(page, "lab")), "Start from a design", name);
    await openPiece(page, "readiness");
  };
  await expect(verdictOf(everyOrder, "Private stays private")).toHaveText("broken");
  await expect(readiness).toContainText(say("readiness.needs-both"));

  await design("Checked on every read");
  await expect(everyOrder.locator(".tag")).toHaveText(["holds", "holds", "holds"]);
  await expect(everyOrder).toContainText("these limits allow: Reads 2 · Writes 1 · Visibility changes 1.");
  await expect(readiness).toContainText(say("readiness.needs-logs"));
  for (const fact of await readiness.getByRole("checkbox").all()) await fact.check();
  await expect(readiness).toContainText(say("readiness.ready"));

  await design("Plain cache-aside");
  await expect(readiness).toContainText(say("readiness.needs-design"));
  await everyOrder.getByRole("button", { name: "(Reads see finished writes)" }).click();
  await expectTrace(readiness, "Reads see finished writes", 9);
});
