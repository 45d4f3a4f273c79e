import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { cacheAside } from "../../recipes/cache-aside.js";
import { generations } from "../../recipes/generation.js";
import { leased } from "../../recipes/lease.js";
import { playOnRedis } from "../../recipes/replay/player.js";
import { openSource } from "../../recipes/source.js";
import { versionGuard } from "../../recipes/version-guard.js";
import { ownServer, picker, playAtRandom, projectFile } from "./support.js";

const server = ownServer();

/** The reads that got less than the newest write which had finished when they began, over 200 seeded orders. */
async function staleReads(recipe) {
  let stale = 0;
  for (let seed = 1; seed <= 200; seed += 1) {
    const [pick, floors] = [picker(seed), new Map()];
    let floor = 1;
    function build(_, { source, ...setup }) {
      const versions = new Map();
      async function save(id, title) {
        const note = await source.save(id, title);
        versions.set(title, note.version);
        return note;
      }
      const cache = recipe({ ...setup, source: { load: source.load, save } });
      return {
        async read(id) {
          const [variant, began] = [pick(["item", "list"]), floor];
          const page = await cache.read(id, variant, (note) => ({ ...note, variant }));
          assert.equal(page.variant ?? variant, variant);
          floors.set(page, began);
          return page;
        },
        async write(id, title) {
          await cache.write(id, title);
          floor = Math.max(floor, versions.get(title));
        },
      };
    }
    function watch({ requests }) {
      requests.forEach(({ result }) => assert.ifError(result?.error));
      // The generation alone is evicted, and the entries that were built under it stay.
      if (pick([true, ...Array(9).fill(false)])) server.redis.del("note:{tea}:generation");
    }
    await playAtRandom(server.redis, {}, pick, { others: () => [], build, watch });
    stale += [...floors].filter(([page, began]) => page.version < began).length;
  }
  return stale;
}

test("generations keep every variant fresh through evictions, where plain cache-aside does not", async () => {
  assert.equal(await staleReads(generations), 0);
  assert.ok((await staleReads(cacheAside)) > 0);
});

test("a lease that misses share keeps reads fresh, and a busy key gets filled", async () => {
  assert.equal(await staleReads(leased), 0);
  const loaded = (who) => [
    { do: "read", slow: true },
    { do: "step", who, until: "fill" },
  ];
  const actions = [...loaded("r1"), ...loaded("r2"), { do: "finish", who: "r1" }, { do: "read" }];
  const { entry, loads } = await playOnRedis(server.redis, { actions }, (_, setup) => leased(setup));
  assert.deepEqual([entry, loads], ['"Tea note" v1', 2]);
});

for (const recipe of [cacheAside, versionGuard, leased, generations]) {
  const read = (cache, id) => cache.read(id, "item", (note) => note);

  test(`${recipe.name} hits with its defaults, and gives every key a TTL`, async () => {
    const [{ redis }, source] = [server, openSource(":memory:")];
    await redis.flushAll();
    const cache = recipe({ redis, source, report: assert.ifError });
    await cache.write("ç 1", "Çay");
    assert.equal(await read(cache, "absent"), null);
    assert.equal((await read(cache, "ç 1")).title, "Çay");
    source.close();
    assert.equal((await read(cache, "ç 1")).title, "Çay");
    await assert.rejects(read(cache, "other"));
    for (const key of await redis.keys("*")) assert.ok((await redis.ttl(key)) > 0, key);
  });

  test(`${recipe.name} reports a lost connection, and answers from the source`, async () => {
    const [redis, source, errors] = [server.redis.duplicate(), openSource(":memory:"), []];
    const cache = recipe({ redis, source, report: (error) => errors.push(error) });
    await cache.write("tea", "Tea note");
    assert.equal((await read(cache, "tea")).title, "Tea note");
    assert.ok(errors.length >= 2);
  });
}

test("the example runs as it stands", () => {
  const { host, port } = server.redis.options.socket;
  const env = { ...process.env, REDIS_URL: `redis://${host}:${port}` };
  assert.match(
    execFileSync(process.execPath, [fileURLToPath(projectFile("recipes/example.js"))], { env, encoding: "utf8" }),
    /Tea note/,
  );
});
