import { CAUSES, uncollected } from "./support/complaints.js";
import { solveExercise } from "./support/exercises.js";
import { expect, test } from "./support/fixtures.js";
import { button, doneMarks, lessonData, open, outlinePieces, piece } from "./support/lesson.js";

const WIDTH = 320;
const MOST_TABS = 200;

test.use({ viewport: { width: WIDTH, height: 640 } });

/** Runs in the page. The key that moves focus towards an element, if it is not there yet. */
function keyTowards(target) {
  if (document.activeElement === target) return undefined;
  const isAhead = document.activeElement.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
  return isAhead ? "Tab" : "Shift+Tab";
}

/** Gets there with real key presses. A locator's own `press` would put focus where no keyboard can. */
async function tabTo(control) {
  const target = await control.elementHandle();
  for (let tabs = 0; tabs < MOST_TABS; tabs += 1) {
    const key = await target.evaluate(keyTowards);
    if (!key) return;
    await control.page().keyboard.press(key);
  }
  throw new Error(`Tab does not reach ${control}.`);
}

async function activate(control, key = "Enter") {
  const page = control.page();
  await tabTo(control);
  await page.keyboard.press(key);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  if (width > WIDTH) throw new Error(`After ${control}, the page is ${width} px wide and scrolls sideways.`);
}

async function openChapterOf(page, id) {
  const follow = async (link) => {
    const address = await link.getAttribute("href");
    await activate(link);
    await expect(page.locator(address)).toBeFocused();
  };
  await follow(page.locator(".onward > a").last());
  if (await piece(page, id).isVisible()) return;
  await activate(page.locator(".contents > details > summary"));
  await follow(page.locator(`#contents > li:has(a[href="#${id}"]) > a`));
}

async function breakIt(challenge) {
  const [hint, onward] = [button(challenge, "Hint"), button(challenge, "Now fix it")];
  await activate(hint);
  await activate(hint);
  do {
    await activate(button(challenge, "Suggest a move"));
    await activate(challenge.locator(".moves .primary"));
    await expect(challenge.locator(".advice")).toHaveCount(0);
  } while (!(await onward.isVisible()));
  await expect(challenge).toContainText("there is no shorter way");
  await activate(onward);
}

async function select(menu, index) {
  await activate(menu, "Home");
  for (let presses = 0; presses < index; presses += 1) await menu.page().keyboard.press("ArrowDown");
  await expect(menu).toHaveJSProperty("selectedIndex", index);
}

/** Tries the other values of each menu in turn, with the rest as they began. */
async function fixIt(challenge) {
  const verdict = challenge.locator(".fixing .verdict");
  await expect(challenge.getByRole("combobox").first()).toBeVisible();
  for (const menu of await challenge.getByRole("combobox").all()) {
    const [start, count] = await menu.evaluate(({ selectedIndex, length }) => [selectedIndex, length]);
    for (let step = 1; step < count; step += 1) {
      await select(menu, (start + step) % count);
      await activate(button(challenge, "Check every order of steps"));
      if ((await verdict.textContent()).startsWith("Fixed")) return;
    }
    await select(menu, start);
  }
  // What is left is a writer whose last line belongs earlier.
  await activate(challenge.locator('.fixing [data-pick^="up"]').last());
  await activate(button(challenge, "Check every order of steps"));
  if ((await verdict.textContent()).startsWith("Fixed")) return;
  throw new Error(`No one switch fixes ${challenge}.`);
}

/** How to finish a piece of each kind. Each takes the piece's element, its data, and the lesson's `say`. */
const SOLVERS = {
  async scenario(scenario, { steps }) {
    for (const { options } of steps.slice(1)) {
      await activate(scenario.locator(".transport .primary"));
      if (options.length === 0) continue;
      const predictions = scenario.locator(".options button");
      await expect(scenario.locator(".question")).toBeFocused();
      await activate(predictions.nth(options.findIndex(({ right }) => right)));
      await expect(scenario).toContainText("Right.");
    }
    await expect(scenario).toContainText("What this run shows");
  },

  async choice(question, { options }) {
    await activate(question.locator(`[data-pick="${options.find(({ right }) => right).id}"]`));
    await expect(question).toContainText("Right.");
  },

  async open(question, { checks }) {
    await tabTo(question.getByRole("textbox", { name: "Your answer" }));
    await question.page().keyboard.type("Only here.");
    await activate(question.getByText("Show a model answer"));
    for (const index of checks.keys()) await activate(question.getByRole("checkbox").nth(index), "Space");
  },

  async complaint(complaint, { id }, say) {
    const facts = complaint.locator(".facts button");
    await expect(uncollected(complaint).first()).toBeVisible();
    for (let left = await facts.count(); left > 0; left -= 1) await activate(facts.first());
    await activate(button(complaint, say(`cause.${CAUSES[id]}`)));
    await activate(button(complaint, say(`complaint.action.${CAUSES[id]}`)));
    await expect(complaint).toContainText(say(`piece.${id}.reveal`));
  },

  exercise: (exercise, data) => solveExercise(exercise, data, activate),

  async challenge(challenge) {
    await breakIt(challenge);
    await fixIt(challenge);
  },
};

test("the whole lesson can be finished by keyboard alone at 320 px, with no sideways scrolling", async ({ page }) => {
  test.setTimeout(600_000);
  await open(page);
  const { pieces, say, ofKind } = await lessonData(page);
  const finishable = await page
    .locator("#contents a[data-done-by]")
    .evaluateAll((links) => links.map((link) => link.hash.slice(1)));
  const solvable = pieces.filter(({ kind }) => kind in SOLVERS);
  expect(solvable.map(({ id }) => id).sort(), "every piece that can be done has a solver").toEqual(
    finishable.toSorted(),
  );

  for (const id of finishable) {
    await test.step(id, async () => {
      const [element, data] = [piece(page, id), solvable.find((each) => each.id === id)];
      if (!(await element.isVisible())) await openChapterOf(page, id);
      if (await element.evaluate((each) => each.matches("details:not([open])")))
        await activate(element.locator("> summary"));
      await expect(element.locator("[data-live]")).toBeVisible();
      await SOLVERS[data.kind](element, data, say);
    });
  }

  expect(await doneMarks(page)).toEqual(finishable);
  const summary = piece(page, ofKind("summary")[0].id);
  await openChapterOf(page, ofKind("summary")[0].id);
  const onPath = (await outlinePieces(page)).filter(({ task, path }) => task && path).length;
  for (const [label, count] of [
    ["review.main", onPath],
    ["review.rest", finishable.length - onPath],
  ]) {
    await expect(summary).toContainText(say(label, { done: count, count }));
  }
  await expect(summary).toContainText(say("review.finished"));
  await expect(summary).toContainText(say("review.nothing-missed"));
});
