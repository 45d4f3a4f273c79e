import { expect, test } from "./support/fixtures.js";
import { exported } from "./support/lab.js";
import {
  announcer,
  button,
  doneMarks,
  holdBack,
  ledgerRows,
  lessonData,
  open,
  piece,
  play,
  press,
  unfold,
} from "./support/lesson.js";

const slider = (scenario) => scenario.getByRole("slider", { name: "Step" });
const expectStep = (scenario, step) =>
  expect(slider(scenario)).toHaveAttribute("aria-valuetext", new RegExp(`^Step ${step} of`));

/** "miss-then-hit" has four steps, and asks for a prediction before the last. */
async function openAt(page, step) {
  await open(page, `#miss-then-hit/${step}`);
  return piece(page, "miss-then-hit");
}

test("the opening's clicks cause a stale read, purge it, and cause it again", async ({ page }) => {
  await open(page);
  const opening = piece(page, "first-bug");
  await press(opening, "Rename to “Coffee note”", "Read the note");
  await expect(opening).toContainText("You got “Tea note” back");
  await press(opening, "Empty the whole cache", "Read it again");
  await expect(opening).toContainText("Now you get “Coffee note”");
  await opening.getByRole("button", { name: "Rename to" }).click();
  await press(opening, "Read the note", "“Coffee note”");
  await expect(opening).toContainText("Right.");
  await expect(opening).toContainText("The same bug is back");
  await expect(opening).toContainText("What this run shows");
});

test("every scenario goes to its end by keyboard, with each step announced", async ({ page }) => {
  test.slow();
  await open(page);
  for (const { id, steps } of (await lessonData(page)).ofKind("scenario")) {
    await test.step(id, async () => {
      await open(page, `#${id}`);
      const scenario = piece(page, id);
      const next = scenario.locator("[data-live] .transport .primary");
      for (const [index, step] of [...steps.entries()].slice(1)) {
        await next.press("Enter");
        if (step.options.length > 0) {
          await expect(scenario.locator(".question")).toBeFocused();
          await button(scenario, "Skip the question").press("Enter");
        }
        await expect(announcer(page)).toHaveText(new RegExp(`^Step ${index + 1} of ${steps.length}: \\S`));
      }
      await expect(next).toBeFocused();
      await expect(scenario).toContainText("Keep in mind");
      await expect(scenario).not.toContainText("⟦?⟧");
    });
  }
});

for (const [option, verdict] of [
  ["No", "Right."],
  ["Yes, to check the copy", "Not quite."],
]) {
  test(`predicting "${option}" is answered with "${verdict}", and focus goes on to Next`, async ({ page }) => {
    const scenario = await openAt(page, "edit");
    await press(scenario, "Next");
    await expect(announcer(page)).toContainText("Predict");
    await expectStep(scenario, 3);
    await button(scenario, option).press("Enter");
    await expectStep(scenario, 4);
    await expect(scenario).toContainText(verdict);
    await expect(announcer(page)).toContainText(verdict);
    await expect(scenario.locator(".transport .primary")).toBeFocused();
  });
}

test("skipping a prediction goes on with no verdict", async ({ page }) => {
  const scenario = await openAt(page, "edit");
  await press(scenario, "Next", "Skip the question");
  await expectStep(scenario, 4);
  await expect(scenario).not.toContainText(/Right\.|Not quite\./);
});

test("Back returns to the start, where it keeps focus and says why it stops", async ({ page }) => {
  const scenario = await openAt(page, "fill");
  await press(scenario, "Back");
  await expectStep(scenario, 1);
  await expect(button(scenario, "Back")).toBeDisabled();
  await page.keyboard.press("Enter");
  await expect(announcer(page)).toHaveText("This is the start.");
  await expect(button(scenario, "Back")).toBeFocused();
});

test("End on the slider stops at the question, and marks nothing done", async ({ page }) => {
  const scenario = await openAt(page, "miss");
  await slider(scenario).press("End");
  await expect(button(scenario, "Skip the question")).toBeVisible();
  await expectStep(scenario, 3);
  expect(await doneMarks(page)).toEqual([]);
  await press(scenario, "Skip the question");
  await slider(scenario).press("ArrowLeft");
  await expect(announcer(page)).toContainText("Step 3 of 4");
  await expect(scenario).not.toContainText("What this run shows");
  await slider(scenario).press("End");
  await expect(scenario).toContainText("What this run shows");
});

for (const file of ["index.html", "index.ru.html"]) {
  test(`on a phone, Next stays put and no number of taps there answers a question: ${file}`, async ({ page }) => {
    test.slow();
    await page.setViewportSize({ width: 390, height: 844 });
    await open(page, file);
    for (const { id, steps } of (await lessonData(page)).ofKind("scenario")) {
      await open(page, `${file}#${id}`);
      const [scenario, asked] = [piece(page, id), steps.findIndex((step) => step.options.length > 0)];
      const next = scenario.locator("[data-live] .transport .primary");
      await next.scrollIntoViewIfNeeded();
      const { x, y } = await next.boundingBox();
      for (let taps = 0; taps < asked + 2; taps += 1) await page.mouse.click(x + 20, y + 20);
      await expect(page, id).toHaveURL(new RegExp(`#${id}/${steps[asked].id}/predict$`));
      expect.soft((await next.boundingBox()).y, id).toBeCloseTo(y, 0);
      expect
        .soft(y + 46 - (await scenario.locator(".picture").boundingBox()).y, `${id} fits one screen`)
        .toBeLessThan(844 - 42);
    }
  });
}

test("a reload, Back and a change of language each return to an open question", async ({ page }) => {
  const scenario = await openAt(page, "edit");
  await press(scenario, "Next");
  await page.reload();
  await expect(button(scenario, "Skip the question")).toBeVisible();
  await page.getByRole("banner").getByRole("link", { name: "Challenges", exact: true }).click();
  await page.goBack();
  await expect(button(scenario, "Skip the question")).toBeInViewport();
  await page.locator("a[hreflang=tr]").click();
  await expect(page).toHaveURL(/index\.tr\.html#miss-then-hit\/hit\/predict$/);
  await expect(scenario.locator("[data-live] .options button")).toHaveCount(2);
});

test("each step has an address that survives a reload", async ({ page }) => {
  const scenario = await openAt(page, "miss");
  await press(scenario, "Next");
  await expect(page).toHaveURL(/#miss-then-hit\/fill$/);
  await page.reload();
  await expectStep(scenario, 2);
  await expect(scenario).toBeInViewport();
});

test("the browser's Back returns to the scenario before", async ({ page }) => {
  const scenario = await openAt(page, "fill");
  await page.locator("#contents a[href='#update']").click();
  await press(piece(page, "update"), "Next");
  await page.goBack();
  await expect(scenario).toBeInViewport();
  await expectStep(scenario, 2);
});

test("an address inside a folded scenario unfolds it", async ({ page }) => {
  await open(page, "#event-first/deliver");
  await expectStep(piece(page, "event-first"), 2);
  await expect(slider(piece(page, "event-first"))).toBeVisible();
});

test("an unknown address is named, and dismissing the notice keeps focus", async ({ page }) => {
  await open(page, "#nowhere");
  await expect(page.locator("#notices")).toContainText("“nowhere”, which is not in this lesson");
  await button(page, "Dismiss").press("Enter");
  await expect(button(page, "Dismiss")).toBeHidden();
  await expect(page.locator("body :focus")).toHaveCount(1);

  await open(page, "#elsewhere");
  await expect(page.locator("#notices")).toContainText("“elsewhere”");
  await open(page, "#update");
  await expect(page.locator("#notices")).not.toContainText("“elsewhere”");
});

test("the ledger stops at the current step, and a row shows its moment", async ({ page }) => {
  const scenario = await openAt(page, "fill");
  await press(scenario, "Ledger");
  await expect(ledgerRows(scenario)).toHaveCount(4);
  await button(scenario, "Show row 2").press("Enter");
  await expect(announcer(page)).toHaveText("Reader 1 finds no entry: a miss.");
  await expect(scenario.locator("tr[aria-current]")).toContainText("a miss");
  await expect(button(scenario, "Show row 2")).toBeFocused();
});

test("a scenario with a repair can be replayed under it", async ({ page }) => {
  await open(page);
  const repairable = (await lessonData(page)).ofKind("scenario").find(({ mend }) => mend);
  await open(page, `#${repairable.id}/${repairable.steps.at(-1).id}`);
  const replay = await unfold(piece(page, repairable.id), "Replay with this change");
  await expect(replay.getByRole("row", { name: /^Promises broken/ })).toBeVisible();
  await expect(replay).toContainText("This compares only one order of steps.");
});

test("taking over carries a read in flight into the lab", async ({ page }) => {
  await open(page, "#late-fill-unguarded/write");
  await press(piece(page, "late-fill-unguarded"), "Try it in the lab");
  const lab = piece(page, "lab");
  await expect(lab).toBeFocused();
  await expect(announcer(page)).toHaveText("The run is open in the lab.");
  await expect(ledgerRows(lab)).toHaveCount(6);
  await press(await unfold(lab, "Slow requests"), "Reader 1: finish");
  expect(await play(page, await exported(lab))).toMatchObject({ source: { version: 2 }, entries: [{ version: 1 }] });
});

for (const wasm of ["with", "before"]) {
  test.describe(`${wasm} the wasm, a scenario's last button`, () => {
    async function lastButton(page, query) {
      if (wasm === "before") await holdBack(page, /\.wasm$/);
      await page.goto(`./${query}#miss-then-hit/hit`);
      return piece(page, "miss-then-hit").locator(`${wasm === "with" ? "[data-live]" : ".frame"} .transport .primary`);
    }

    test("leads to the next piece", async ({ page }) => {
      const last = await lastButton(page, "");
      await expect(last).toHaveText(
        `Next: ${await piece(page, "update").getByRole("heading").first().textContent()} →`,
      );
      await last.press("Enter");
      await expect(piece(page, "update")).toBeFocused();
      await expect(piece(page, "update").getByRole("heading").first()).toBeInViewport();
    });

    test("starts again where the next piece is absent", async ({ page }) => {
      const last = await lastButton(page, "?embed=miss-then-hit");
      await expect(last).toHaveText("Start again");
      await last.press("Enter");
      await expect(piece(page, "miss-then-hit")).toContainText("Step 1 of 4");
      await expect(last).toBeFocused();
    });
  });
}
