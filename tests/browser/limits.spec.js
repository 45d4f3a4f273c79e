// The largest inputs stay small in memory. `scripts/bench` times them.
import { expect } from "./support/fixtures.js";
import { loadFile, test } from "./support/lab.js";
import { button, ledgerRows, open, openPiece, piece, unfold } from "./support/lesson.js";
import { wasmMemories, watchMemory } from "./support/memory.js";

const MOST_BYTES = 200_000_000;
const linkTo = (id, data) => `#${id}/1/${Buffer.from(JSON.stringify(data)).toString("base64url")}`;
const usedBytes = async (page) => (await wasmMemories(page)).reduce((sum, size) => sum + size);

test("a limit of 10,000 is one more item in its menu", async ({ page }) => {
  await open(page, linkTo("lab", { limits: { reads: 10_000, writes: 10_000, visibility: 10_000 } }));
  const reads = (await unfold(piece(page, "lab"), "Can any order break this design?")).getByRole("combobox", {
    name: "Reads",
  });
  await expect(reads).toHaveValue("10000");
  await expect(reads.getByRole("option")).toHaveCount(8);
});

test("two hundred actions on a long run can be undone without keeping two hundred runs", async ({ page }) => {
  test.slow();
  await watchMemory(page);
  const lab = await openPiece(page, "lab");
  await loadFile(lab, JSON.stringify({ actions: Array(9_700).fill({ do: "read" }) }));
  await expect(ledgerRows(lab).last()).toHaveText("19402");
  await button(lab, "Read").evaluate((read) => Array.from({ length: 200 }, () => read.click()));
  await button(lab, "Undo").click();
  await expect(ledgerRows(lab).last()).toHaveText("19800");
  expect(await usedBytes(page)).toBeLessThan(MOST_BYTES);
});

test("16 MB of tiny objects are refused without being parsed", async ({ page }) => {
  await watchMemory(page);
  const lab = await openPiece(page, "lab");
  await loadFile(lab, `{"actions":[${'{"a":1},'.repeat(2_000_000)}{}]}`);
  await expect(lab).toContainText("too many values");
  expect(await usedBytes(page)).toBeLessThan(MOST_BYTES);
});

test("a challenge with a crowd in flight is refused as too large", async ({ page }) => {
  const scenario = { actions: Array(200).fill({ do: "read", slow: true }) };
  await open(page, linkTo("own-challenge", { format: 1, scenario, promise: "settles", unlock: { fill: ["lease"] } }));
  await expect(piece(page, "own-challenge")).toContainText("too many states");
});
