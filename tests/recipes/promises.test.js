import assert from "node:assert/strict";
import { test } from "node:test";
import { playOnRedis } from "../../recipes/replay/player.js";
import { recipe } from "../../recipes/replay/recipe.js";
import { ownServer, picker, playAtRandom } from "./support.js";

const server = ownServer();

/** The reads that got less than the newest write which had finished when they began, over 200 seeded orders. */
async function staleReads(name) {
  const copy = recipe(name);
  let stale = 0;
  for (let seed = 1; seed <= 200; seed += 1) {
    const pick = picker(seed);
    let floor = 1;
    function build(_, { redis, source }) {
      const { getNote, saveNote } = copy(redis, { get: source.load, save: source.save });
      return {
        async read(id) {
          const began = floor;
          if ((await getNote(id)).version < began) stale += 1;
        },
        async write(id, title) {
          const { version } = await saveNote(id, title);
          floor = Math.max(floor, version);
        },
      };
    }
    function watch({ requests }) {
      requests.forEach(({ result }) => assert.ifError(result?.error));
      // The generation alone is evicted, and the entries that were built under it stay.
      if (pick([true, ...Array(9).fill(false)])) server.redis.del("notes:generation");
    }
    await playAtRandom(server.redis, {}, pick, { others: () => [], build, watch });
  }
  return stale;
}

test("a generation keeps reads fresh through evictions, where plain cache-aside does not", async () => {
  assert.equal(await staleReads("generation"), 0);
  assert.ok((await staleReads("cache-aside")) > 0);
});

test("a lease that misses share keeps reads fresh, and a busy key gets filled", async () => {
  assert.equal(await staleReads("lease"), 0);
  const loaded = (who) => [
    { do: "read", slow: true },
    { do: "step", who, until: "fill" },
  ];
  const actions = [...loaded("r1"), ...loaded("r2"), { do: "finish", who: "r1" }, { do: "read" }];
  const build = (_, { redis, source }) => ({ read: recipe("lease")(redis, { get: source.load }).getNote });
  const { entry, loads } = await playOnRedis(server.redis, { actions }, build);
  assert.deepEqual([entry, loads], ['"Tea note" v1', 2]);
});
