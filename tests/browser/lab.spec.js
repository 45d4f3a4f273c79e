import { expect } from "./support/fixtures.js";
import { FIRST_CLICKS, choose, exported, link, more, paste, switches, test } from "./support/lab.js";
import { announcer, button, ledgerRows, play, press, readCase } from "./support/lesson.js";

test("the four buttons play lab-first-clicks with no set-up", async ({ page, lab }) => {
  await press(lab, ...FIRST_CLICKS);
  await expect(announcer(page)).toContainText("breaks a promise");
  const scenario = await exported(lab);
  // The limits cover the leak move for move.
  expect(scenario).toEqual({ ...readCase("play/lab-first-clicks.json"), limits: { reads: 4, visibility: 1 } });
  expect(await play(page, scenario)).toMatchObject(readCase("play/lab-first-clicks.expected.json"));
});

test("the offered repair replays the clicks, shows what changed, and keeps focus", async ({ page, lab }) => {
  await press(lab, ...FIRST_CLICKS);
  await expect(lab).toContainText("a stale read and a leak");
  await press(lab, "Check on every read");
  await expect(announcer(page)).toContainText("Promises broken in this run: none");
  await expect(lab.getByRole("row", { name: "Promises broken" }).getByRole("cell")).toHaveText([/private/i, "none"]);
  await expect(lab).toContainText("This compares only one order of steps.");
  await expect(lab).not.toContainText(/\bfixed\b/i);
  await expect(lab.locator(":focus")).toHaveCount(1);
});

test("delivering with no event pending says why and does nothing", async ({ lab }) => {
  await button(lab, "Deliver event").press("Enter");
  await expect(lab.getByText("There is no pending event")).toBeVisible();
  await expect(ledgerRows(lab)).toHaveCount(0);
});

test("slow requests go a step at a time, and focus outlives their buttons", async ({ lab }) => {
  await more(lab);
  await press(lab, "Begin a slow read", "Begin a slow write", "Reader 1: look up");
  await expect(button(lab, "Reader 1: load")).toBeFocused();
  await press(lab, "Writer 1: finish", "Begin a slow visibility change", "Writer 2: finish", "Reader 1: finish");
  await expect(lab.locator(":focus")).toHaveCount(1);
  expect((await exported(lab)).actions).toMatchObject([
    { do: "read", slow: true },
    { do: "write", slow: true },
    { do: "step", who: "r1" },
    { do: "finish", who: "w1" },
    { do: "visibility", to: "private", slow: true },
    { do: "finish", who: "w2" },
    { do: "finish", who: "r1" },
  ]);
});

test("events can be duplicated, lost and delivered out of order", async ({ lab }) => {
  await more(lab);
  await press(lab, "Make private", "Make public", "Event 1: duplicate", "Event 2: deliver", "Event 1: lose");
  expect((await exported(lab)).actions).toEqual([
    { do: "visibility", to: "private" },
    { do: "visibility", to: "public" },
    { do: "duplicate", event: "e1" },
    { do: "deliver", event: "e2" },
    { do: "drop", event: "e1" },
  ]);
});

test("time and every fault are reachable", async ({ lab }) => {
  const clicks = [
    ["Read", { do: "read" }],
    ["Edit the last result", { do: "mutate" }],
    ["Write", { do: "write" }],
    ["Let the replica catch up", { do: "replicate" }],
    ["Wait one second", { do: "tick" }],
    ["Evict this reader's key", { do: "evict" }],
    ["Purge the cache", { do: "purge" }],
    ["Take the cache down", { do: "outage", of: "cache" }],
    ["Take the database down", { do: "outage", of: "source" }],
    ["Bring the cache back", { do: "recover", of: "cache" }],
    ["Bring the database back", { do: "recover", of: "source" }],
  ];
  await choose(await switches(lab), "Queries go to", "a replica");
  await more(lab);
  await press(lab, ...clicks.map(([name]) => name));
  expect((await exported(lab)).actions).toMatchObject(clicks.map(([, action]) => action));
});

test("another reader can ask, on another node", async ({ lab }) => {
  const who = (await more(lab)).getByRole("group", { name: "Who is asking" });
  await choose(who, "Role", "Editor");
  await choose(who, "Server", "b");
  await who.getByLabel("Language").fill("tr");
  await who.getByLabel("Tenant").fill("other");
  await who.getByLabel("Title for writes").fill("Çay");
  await press(lab, "Read", "Write");
  expect((await exported(lab)).actions).toEqual([
    { do: "read", node: "b", context: { role: "editor", language: "tr", tenant: "other" } },
    { do: "write", node: "b", title: "Çay" },
  ]);
});

test("every switch of the model is reachable", async ({ lab }) => {
  const settings = [
    ["Writer", "save, then update the cache", { write: "commit-then-update" }],
    ["Events", "always delete the entry", { events: "evict-always" }],
    ["Versions", "the clock", { versions: "timestamp" }],
    ["On a hit", "check the version in the database", { hit: "compare-version" }],
    ["Guard before storing", "require a lease", { fill: "lease" }],
    ["Visibility check", "before every lookup", { access: "before-lookup" }],
    ["Queries go to", "a replica", { loadFrom: "replica" }],
    ["Caches", "one on each server", { caches: "per-node" }],
    ["Fields for guests", "the whole row", { projection: "whole-record" }],
    ["Application gets", "the cached object itself", { copies: "shared" }],
    ["If the cache fails", "return an error", { onCacheError: "fail" }],
    ["If the database fails", "use a blank note", { onSourceError: "default-record" }],
  ];
  const panel = await switches(lab);
  for (const [name, label] of settings) await choose(panel, name, label);
  await panel.getByRole("checkbox", { name: "role" }).uncheck();
  await panel.getByRole("checkbox", { name: "language" }).check();
  await panel.getByRole("checkbox", { name: "tenant" }).check();
  await panel.getByLabel("Expiry (TTL)").fill("3");
  await panel.getByLabel("Expiry (TTL)").press("Enter");
  const policy = Object.assign({ key: ["language", "tenant"], ttl: 3 }, ...settings.map(([, , value]) => value));
  expect((await exported(lab)).policy).toEqual(policy);
});

test("a design sets the switches, and Undo sets them back", async ({ lab }) => {
  const panel = await switches(lab);
  const guard = panel.getByRole("combobox", { name: "Guard before storing" }).locator("option:checked");
  await choose(panel, "Start from a design", "Cache-aside with leases");
  await expect(guard).toHaveText("require a lease");
  await press(lab, "Undo");
  await expect(guard).toHaveText("none");
});

test("a bad expiry is named and changes nothing", async ({ lab }) => {
  const panel = await switches(lab);
  await panel.getByLabel("Expiry (TTL)").fill("soon");
  await panel.getByLabel("Expiry (TTL)").press("Enter");
  await expect(panel).toContainText(/ttl must be a whole number.*soon/);
  await expect(button(lab, "Undo")).toBeDisabled();
});

test("Undo and Redo walk the history, and Reset can be undone", async ({ lab }) => {
  await press(lab, "Read", "Read");
  for (const [name, rows] of [
    ["Undo", 4],
    ["Redo", 6],
    ["Reset", 0],
    ["Undo", 6],
  ]) {
    await press(lab, name);
    await expect(ledgerRows(lab), `after ${name}`).toHaveCount(rows);
  }
  await press(lab, "Write");
  await expect(button(lab, "Redo")).toHaveCount(0);
});

test("going on from a ledger row in mid-read makes a late fill", async ({ page, lab }) => {
  await press(lab, "Read", "Read", "Show row 3");
  await expect(lab).toContainText("You are looking at row 3.");
  await more(lab);
  await press(lab, "Write", "Deliver event", "Reader 1: finish");
  expect(await play(page, await exported(lab))).toMatchObject({
    reads: [{ id: "r1", fill: "accepted", version: 1 }],
    source: { version: 2 },
  });
});

test("a replay lines up a slow read by step name", async ({ page, lab }) => {
  await paste(lab, readCase("play/late-fill.json"));
  await choose(await switches(lab), "Visibility check", "before every lookup");
  await expect(lab.getByRole("row", { name: /^Version checks/ })).toBeVisible();
  expect((await play(page, await exported(lab))).reads[0]).toMatchObject({ fill: "rejected", version: 2 });
});

test("a skipped action is marked, kept in the link, and left out of the export", async ({ page, lab }) => {
  await press(lab, "Write", "Deliver event");
  await choose(await switches(lab), "Events", "none");
  const skipped = lab.getByRole("table", { name: "Ledger" }).getByRole("row", { name: /skipped.*deliver/ });
  await expect(skipped).toBeVisible();
  expect((await exported(lab)).actions).toMatchObject([{ do: "write" }]);

  const address = await link(lab);
  await page.goto("about:blank");
  await page.goto(address);
  await expect(skipped).toBeVisible();
  await choose(await switches(lab), "Events", "always delete the entry");
  await expect(skipped).toBeHidden();
  expect((await exported(lab)).actions).toMatchObject([{ do: "write" }, { do: "deliver" }]);
});

test("the offer to repair a leak comes only after a leak", async ({ lab }) => {
  await choose(await more(lab), "Role", "Editor");
  await press(lab, ...FIRST_CLICKS);
  await expect(ledgerRows(lab).last()).toBeVisible();
  await expect(lab).not.toContainText("a stale read and a leak");
});

test("a read between the writer's steps stays there when they swap", async ({ page, lab }) => {
  await choose(await switches(lab), "Start from a design", "Plain cache-aside");
  await more(lab);
  await press(lab, "Begin a slow write", "Writer 1: save", "Read", "Writer 1: delete the entry", "Read");
  await choose(await switches(lab), "Writer", "delete the entry, then save");
  expect((await play(page, await exported(lab))).broken).toEqual(["fresh-read", "settles"]);
});

test("turning the ledger's pages does not move the run", async ({ lab }) => {
  await paste(lab, { actions: Array(90).fill({ do: "tick" }) });
  await press(lab, "Earlier rows");
  await expect(ledgerRows(lab).first()).toHaveText("61");
  await press(lab, "Earlier rows", "Later rows", "Read");
  await expect(ledgerRows(lab).last()).toHaveText("94");
  expect((await exported(lab)).actions).toHaveLength(91);
});
