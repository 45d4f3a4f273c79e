import { test as base, expect } from "./fixtures.js";
import { button, downloaded, ledgerRows, open, piece, press, unfold } from "./lesson.js";

/** The clicks that play the case lab-first-clicks. */
export const FIRST_CLICKS = ["Read", "Write", "Read", "Deliver event", "Read", "Make private", "Read"];

export const test = base.extend({
  lab: async ({ page }, use) => {
    await open(page, "#lab");
    await use(piece(page, "lab"));
  },
});

export const more = (lab) => unfold(lab, "Slow requests, faults and other readers");
export const switches = (lab) => unfold(lab, "Switches");
export const sharing = (lab) => unfold(lab, "Share, save or load this run");

export const exported = async (lab) => downloaded(await sharing(lab));
export const link = async (lab) => (await sharing(lab)).getByLabel("Link to this run").inputValue();

/** The text of each row of the ledger, from all its pages. */
export async function wholeLedger(lab) {
  const first = ledgerRows(lab).first();
  const number = await first.textContent();
  const rows = await ledgerRows(lab).locator("..").allTextContents();
  if (!(await button(lab, "Earlier rows").count())) return rows;
  await press(lab, "Earlier rows");
  await expect(first).not.toHaveText(number);
  return [...(await wholeLedger(lab)), ...rows];
}

export const choose = (scope, name, label) => scope.getByRole("combobox", { name }).selectOption({ label });

export async function paste(lab, scenario) {
  const panel = await sharing(lab);
  await panel.getByLabel("Or paste a scenario").fill(JSON.stringify(scenario));
  await press(panel, "Load");
}

export async function loadFile(lab, content) {
  const file = { name: "run.json", mimeType: "application/json", buffer: Buffer.from(content) };
  await (await sharing(lab)).getByLabel("Load a file").setInputFiles(file);
}
