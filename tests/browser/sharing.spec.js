import { readFileSync } from "node:fs";
import { expect } from "./support/fixtures.js";
import { exported, link, loadFile, paste, sharing, test, wholeLedger } from "./support/lab.js";
import { announcer, button, ledgerRows, open, play, press, readCase } from "./support/lesson.js";

const LATE_FILL = readCase("play/late-fill.json");
const OPENED = "The run is open in the lab.";

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const linkTo = (scenario) => `#lab/1/${Buffer.from(JSON.stringify(scenario)).toString("base64url")}`;

test("the inline JSON follows the run", async ({ lab }) => {
  await press(lab, "JSON", "Write", "Read");
  await expect(lab.getByRole("group", { name: "Result" })).toContainText('"title": "Coffee note"');
  expect(JSON.parse(await lab.getByRole("group", { name: "Scenario" }).textContent())).toEqual(await exported(lab));
});

test("the JSON and the link can be copied", async ({ page, context, lab }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await paste(lab, LATE_FILL);
  await press(lab, "Copy JSON");
  await expect(announcer(page)).toHaveText("Copied.");
  expect(JSON.parse(await clipboard(page))).toEqual(LATE_FILL);
  await press(lab, "Copy link");
  await expect.poll(() => clipboard(page)).toBe(await link(lab));
});

test("with no clipboard, copying says what to do instead", async ({ page, lab }) => {
  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await press(await sharing(lab), "Copy JSON");
  await expect(lab).toContainText("Select the text and copy it yourself.");
});

test("a file with a byte-order mark and CRLF loads", async ({ lab }) => {
  await loadFile(lab, `\uFEFF${JSON.stringify(LATE_FILL, null, 2).replaceAll("\n", "\r\n")}\r\n`);
  await expect(lab).toContainText(OPENED);
  expect(await exported(lab)).toEqual(LATE_FILL);
});

test("a file in UTF-16 loads, as it does in the command", async ({ lab }) => {
  const scenario = { ...LATE_FILL, record: { title: "Çay 🍵" } };
  const littleEndian = Buffer.from(`\uFEFF${JSON.stringify(scenario)}`, "utf16le");
  for (const bytes of [littleEndian, Buffer.from(littleEndian).swap16()]) {
    await press(lab, "Reset");
    await loadFile(lab, bytes);
    await expect(ledgerRows(lab)).toHaveCount(12);
    expect(await exported(lab)).toEqual(scenario);
  }
});

test("the download of a long result is whole", async ({ page, lab }) => {
  await paste(lab, { actions: Array(200).fill({ do: "read" }) });
  await press(lab, "JSON");
  await expect(lab).toContainText("Only the beginning is shown here.");
  const [download] = await Promise.all([page.waitForEvent("download"), press(lab, "Download the result")]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8")).reads).toHaveLength(200);
});

test("a downloaded run loads again, whatever characters its title has", async ({ page, lab }) => {
  const scenario = { actions: [{ do: "write", title: 'Çay 茶 🍵 "\\ \uFFFD' }] };
  await paste(lab, scenario);
  const file = JSON.stringify(await exported(lab));
  await press(lab, "Reset");
  await loadFile(lab, file);
  await expect(announcer(page)).toHaveText(OPENED);
  expect(await exported(lab)).toEqual(scenario);
});

test("a bad file is explained, and the run stays", async ({ lab }) => {
  await press(lab, "Read");
  for (const [content, message] of [
    ["", "The input is empty."],
    [JSON.stringify(readCase("release-1/challenge.json")), "This seems to be a challenge"],
    ['{\n"actions": nope}', "line 2, column"],
    ['{"actions": [{"do": "dance"}]}', "actions[0].do"],
    ['{"actions": [{"do": "finish", "who": "r7"}]}', "Action 1"],
    [Buffer.from('{"record": {"title": "café"}}', "latin1"), "not UTF-8"],
    [Buffer.alloc(16 * 1024 * 1024 + 1, " "), "16 MiB"],
  ]) {
    await loadFile(lab, content);
    await expect(lab.getByText(message)).toBeVisible();
    await expect(ledgerRows(lab)).toHaveCount(4);
  }
});

test("a link restores the exact run in a new tab", async ({ context, lab }) => {
  const scenario = { ...LATE_FILL, record: { title: "Çay 🍵" } };
  await paste(lab, scenario);
  const tab = await context.newPage();
  await tab.goto(await link(lab));
  await expect(ledgerRows(tab.locator("#lab"))).toHaveCount(12);
  expect(await exported(tab.locator("#lab"))).toEqual(scenario);
});

test("a reload keeps the run", async ({ page, lab }) => {
  await press(lab, "Read");
  await page.reload();
  await expect(ledgerRows(lab)).toHaveCount(4);
});

test("a damaged link is explained, and the run stays", async ({ page, lab }) => {
  await press(lab, "Read");
  for (const [address, message] of [
    ["#lab/1/%%%", "link is damaged"],
    ["#lab/9/e30", "link is in format"],
    [linkTo(LATE_FILL).slice(0, 47), "cut short"],
    [linkTo({ policy: { fill: "hopeful" } }), "policy.fill"],
  ]) {
    await open(page, address);
    await expect(lab.getByText(message)).toBeVisible();
    await expect(ledgerRows(lab)).toHaveCount(4);
  }
});

test("a run too long for a link says so, and its ledger has pages", async ({ lab }) => {
  await loadFile(lab, JSON.stringify({ actions: Array(10_000).fill({ do: "tick" }) }));
  await expect(lab).toContainText("too long for a link");
  await press(lab, "Read");
  await expect(lab).toContainText("actions has too many items");
  await press(lab, "Earlier rows");
  await expect(button(lab, "Later rows")).toBeVisible();
});

test("markup in a title stays text in every panel", async ({ page, lab }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const read = { do: "read", context: { language: markup, tenant: markup } };
  await page.setViewportSize({ width: 600, height: 900 });
  await open(
    page,
    linkTo({
      record: { id: markup, title: markup, summary: markup, editorNote: markup },
      policy: { write: "commit-only", key: ["language"] },
      actions: [read, { do: "write", title: markup }, { do: "mutate", title: markup }, read],
    }),
  );
  await expect(lab).toContainText("<img");
  for (const name of ["Code", "JSON", "Ledger"]) {
    await press(lab, name);
    await expect(button(lab, name)).toHaveAttribute("aria-pressed", "true");
    await expect(page.locator("[onerror]"), name).toHaveCount(0);
  }
  await lab.getByText("Switches", { exact: true }).click();
  await lab.getByRole("combobox", { name: "Writer" }).selectOption("save, then delete the entry");
  await expect(lab.getByRole("row", { name: /^Reader 2/ })).toContainText("<img");
  await paste(lab, { [markup]: 1 });
  await expect(announcer(page)).toContainText("<img");
  await expect(page.locator("[onerror]")).toHaveCount(0);
});

for (const [name, sentence] of [
  ["tier-order", "finds v1 in the shared tier"],
  ["serve-while-refreshing", "refresh f1 begins"],
  ["single-flight", "it waits for the request"],
  ["cached-absence", "not found"],
  ["rollback", "rolled back"],
]) {
  test(`a link to ${name} plays with its own ledger, and comes back unchanged`, async ({ page, lab }) => {
    const scenario = readCase(`mechanisms/play/${name}.json`);
    await open(page, linkTo(scenario));
    const rows = await wholeLedger(lab);
    expect(rows).toHaveLength((await play(page, scenario)).ledger.length);
    expect(rows.join()).toContain(sentence);
    expect(rows.join()).not.toContain("⟦");
    await expect(lab).not.toContainText("⟦");
    expect(await play(page, await exported(lab))).toEqual(await play(page, scenario));
  });
}
