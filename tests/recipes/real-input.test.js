import assert from "node:assert/strict";
import { once } from "node:events";
import { after, beforeEach, describe, mock, test } from "node:test";
import { startRedis } from "../../recipes/replay/server.js";
import { RECIPES, recipeEnv, runNode, stoppedRedisUrl } from "./support.js";

const server = await startRedis();
const admin = server.redis;
// The recipes connect as they are imported, so the address comes first.
Object.assign(process.env, recipeEnv(server.url));
const { db, redis } = await import("../../recipes/setup.js");
const recipes = Object.fromEntries(
  await Promise.all(RECIPES.map(async (name) => [name, await import(`../../recipes/${name}.js`)])),
);
after(() => (redis.destroy(), server.stop()));

const realGet = db.notes.get;
const loads = mock.method(db.notes, "get").mock;
const reports = mock.method(console, "error", () => {}).mock;
let id;
beforeEach(async () => {
  id = `ç {${crypto.randomUUID()}`;
  await admin.flushAll();
  loads.resetCalls();
  reports.resetCalls();
});

/** The next load returns what it read before `write` ran. */
const duringLoad = (write) => loads.mockImplementationOnce((id) => realGet(id).finally(write));

async function entryKey() {
  return (await admin.keys("*")).find((key) => key.includes(id) && !/:(version|deletion)$/.test(key));
}

for (const [name, { getNote, saveNote, deleteNote }] of Object.entries(recipes)) {
  const title = async () => (await getNote(id))?.title;

  describe(name, () => {
    test("create, update and delete each cost one load, and every key expires", async () => {
      for (const [write, expected] of [
        [() => {}, undefined],
        [() => saveNote(id, { title: "Çay" }), "Çay"],
        [() => saveNote(id, { title: "Coffee" }), "Coffee"],
        [() => deleteNote(id), undefined],
        [() => saveNote(id, { title: "Back at version 1" }), "Back at version 1"],
      ]) {
        await write();
        loads.resetCalls();
        assert.deepEqual([await title(), await title(), loads.callCount()], [expected, expected, 1]);
      }
      for (const key of await admin.keys("*")) assert.notEqual(await admin.ttl(key), -1, key);
      assert.equal(reports.callCount(), 0);
    });

    test("a TTL has jitter that Redis accepts, and is brief for a missing row", async (t) => {
      t.mock.method(Math, "random", () => 0.987);
      const sent = t.mock.method(redis, name === "version-guard" ? "eval" : "set").mock;
      async function ttl() {
        await getNote(id);
        const options = sent.calls.at(-1).arguments.at(-1);
        return Number(options.EX ?? options.arguments.at(-1));
      }
      assert.equal(await ttl(), 33);
      await saveNote(id, {});
      assert.equal(await ttl(), 330);
      assert.equal(reports.callCount(), 0);
    });

    test("100 misses at once load no more than once each, and fill the key", async () => {
      await saveNote(id, { title: "Tea" });
      assert.deepEqual(await Promise.all(Array.from({ length: 100 }, title)), Array(100).fill("Tea"));
      const count = loads.callCount();
      assert.ok(count <= (name === "single-flight" ? 1 : 100), `${count} loads`);
      assert.deepEqual([await title(), loads.callCount()], ["Tea", count]);
    });

    test("a full Redis still hits, and a write still clears it", async (t) => {
      await saveNote(id, { title: "Tea" });
      await getNote(id);
      t.after(() => admin.configSet("maxmemory", "0"));
      await admin.configSet({ "maxmemory-policy": "noeviction", maxmemory: "1" });
      assert.deepEqual([await title(), loads.callCount()], ["Tea", 1]);
      await saveNote(id, { title: "Coffee" });
      assert.equal(await title(), "Coffee");
    });

    test("an entry that is not JSON is reported and replaced", async () => {
      await saveNote(id, { title: "Tea" });
      await getNote(id);
      await admin.set(await entryKey(), Buffer.from([0x80, 0x04, 0xff]));
      assert.deepEqual([await title(), await title(), loads.callCount(), reports.callCount()], ["Tea", "Tea", 2, 1]);
    });

    test("a Date is the same on a miss and a hit", async () => {
      await saveNote(id, { at: new Date(0) });
      assert.deepEqual(await getNote(id), await getNote(id));
    });

    test("a failed load is thrown and not kept", async () => {
      await saveNote(id, { title: "Tea" });
      loads.mockImplementationOnce(() => Promise.reject(new Error("No database")));
      await assert.rejects(getNote(id), /No database/);
      assert.equal(await title(), "Tea");
    });

    if (name === "cache-aside" || name === "single-flight") return;
    test("no late fill undoes a create, a delete, or a delete and a create", async () => {
      const create = (title) => saveNote(id, { title });
      for (const [before, write, expected] of [
        [() => {}, () => create("Tea"), "Tea"],
        [() => create("Old"), () => deleteNote(id), undefined],
        [() => create("Old").then(() => create("Old")), () => deleteNote(id).then(() => create("New")), "New"],
      ]) {
        await before();
        duringLoad(write);
        await getNote(id);
        assert.equal(await title(), expected);
      }
    });
  });
}

test("a generation awaits its loads, and a write reaches the list", async () => {
  const { listNotes, saveNote, deleteNote } = recipes.generation;
  for (const write of [() => saveNote(id, { title: "Tea" }), () => deleteNote(id)]) {
    await write();
    const notes = JSON.parse(JSON.stringify(await db.notes.find()));
    assert.deepEqual([await listNotes(), await listNotes()], [notes, notes]);
  }
});

test("a read after a write does not join an older flight", async () => {
  const { getNote, saveNote } = recipes["single-flight"];
  let later;
  duringLoad(async () => (later = await saveNote(id, { title: "Tea" }).then(() => getNote(id))));
  await getNote(id);
  assert.equal(later.title, "Tea");
});

test("the version guard refuses a version that it cannot compare", async (t) => {
  const { getNote, saveNote } = recipes["version-guard"];
  for (const version of [new Date(), "2026-01-01T00:00:00Z", 2 ** 53, 2n ** 60n, 1.5, undefined]) {
    loads.mockImplementationOnce(async () => ({ id, version }));
    t.mock.method(db.notes, "save", async () => ({ id, version }), { times: 1 });
    await assert.rejects(getNote(id), /must be a whole number/);
    await assert.rejects(saveNote(id, {}), /must be a whole number/);
  }
});

/** Prints "ready", waits for its input to end, and then writes, reads and deletes with each recipe. */
const USE_EACH = `
  const { redis } = await import("./setup.js");
  console.log("ready");
  for await (const _ of process.stdin);
  for (const name of ${JSON.stringify(RECIPES)}) {
    const { getNote, saveNote, deleteNote } = await import("./" + name + ".js");
    await saveNote("tea", { title: name });
    console.log((await getNote("tea")).title);
    await deleteNote("tea");
  }
  redis.destroy();`;
const EACH_ANSWER = ["ready", ...RECIPES, ""].join("\n");

test("with Redis frozen, reads and writes end", async (t) => {
  const run = runNode(["--input-type=module", "-e", USE_EACH], server.url, { REDIS_TIMEOUT_MS: "200" });
  await once(run.child.stdout, "data");
  t.after(() => process.kill(server.pid, "SIGCONT"));
  process.kill(server.pid, "SIGSTOP");
  run.child.stdin.end();
  const { stdout, stderr } = await run;
  assert.equal(stdout, EACH_ANSWER);
  assert.match(stderr, /Redis did not answer/);
});

test("with Redis stopped, the example starts and every recipe answers", async () => {
  const [url, quick] = [await stoppedRedisUrl(), { REDIS_TIMEOUT_MS: "200" }];
  assert.match((await runNode(["example.js"], url, quick)).stdout, /Tea note/);
  const run = runNode(["--input-type=module", "-e", USE_EACH], url, quick);
  run.child.stdin.end();
  assert.equal((await run).stdout, EACH_ANSWER);
});

test("the example and the tests to copy run as they stand", async () => {
  assert.match((await runNode(["example.js"], server.url)).stdout, /Tea note[^]*null/);
  for (const name of RECIPES)
    assert.match((await runNode(["--test-reporter=tap", `${name}.test.js`], server.url)).stdout, /# pass 1\n/);
});
