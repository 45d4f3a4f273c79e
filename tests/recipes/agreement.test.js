import assert from "node:assert/strict";
import { test } from "node:test";
import { design, lacking } from "../../recipes/replay/design.js";
import { ask, playOnModel } from "../../recipes/replay/model.js";
import { playOnRedis } from "../../recipes/replay/player.js";
import { ownServer, picker, playAtRandom, readJson } from "./support.js";

const server = ownServer();
const ORDERS = 500;

/** Under a fix, a request may have more steps or fewer, so a trace keeps those that can happen and then lets all end. */
function under(policy, trace) {
  const actions = [];
  const finishes = ["w1", "r1", "r2"].map((who) => ({ do: "finish", who }));
  for (const action of [...trace, ...finishes]) {
    try {
      ask("play", JSON.stringify({ policy, actions: [...actions, action] }));
      actions.push(action);
    } catch (refusal) {
      assert.match(refusal.message, /is refused/);
    }
  }
  return { policy, actions };
}

for (const [name, fix] of [
  ["late-fill", { fill: "known-version" }],
  ["late-fill", { fill: "lease" }],
  ["double-delete", { fill: "lease" }],
  ["invalidate-first", { write: "commit-then-invalidate" }],
  ["forgotten-guard", { fill: "lease" }],
  ["stampede", { misses: "join-until-invalidated" }],
  ["joined-too-late", { misses: "join-until-invalidated" }],
]) {
  test(`the shortest trace of ${name} fails on Redis, and ${JSON.stringify(fix)} mends it`, async () => {
    const { scenario, promise } = readJson(`www/lesson/challenges/${name}.json`);
    const { trace } = ask("check", JSON.stringify(scenario)).promises[promise];
    const results = [];
    for (const run of [under(scenario.policy ?? {}, trace), under({ ...scenario.policy, ...fix }, trace)]) {
      results.push(await playOnRedis(server.redis, run));
      assert.deepEqual(results.at(-1), playOnModel(JSON.stringify(run)));
    }
    if (promise === "one-load")
      assert.deepEqual(
        results.map(({ loads }) => loads),
        [2, 1],
      );
    else
      assert.deepEqual(
        results.map(({ r2 }) => r2.slice(-2)),
        ["v1", "v2"],
      );
  });
}

test(`${ORDERS} seeded orders agree with the model`, async (context) => {
  const met = new Set();
  for (let seed = 1; seed <= ORDERS; seed += 1) {
    const pick = picker(seed);
    const fill = pick(["unguarded", "known-version", "lease"]);
    const policy = {
      fill,
      misses: fill === "lease" ? "each-loads" : pick(["each-loads", "join", "join-until-invalidated"]),
      write: pick([
        "commit-then-invalidate",
        "commit-then-invalidate",
        "invalidate-then-commit",
        ["invalidate", "commit", "invalidate"],
      ]),
      ttl: pick([null, 1, 2]),
    };
    const others = ({ requests, down }) =>
      [
        { do: "tick" },
        { do: "write", direct: true, title: "Direct" },
        ...(down.has("cache") ? [] : [{ do: "evict" }, { do: "purge" }]),
        ...["cache", "source"].flatMap((of) =>
          down.has(of) ? Array(4).fill({ do: "recover", of }) : [{ do: "outage", of }],
        ),
        ...[...requests]
          .filter(([who, { next }]) => next && who[0] === "w")
          .slice(0, 1)
          .map(([who]) => ({ do: "abort", who })),
      ].filter((action) => lacking({ policy, actions: [action] }).length === 0);
    const watch = ({ requests }) => requests.forEach(({ taken }) => met.add(taken.at(-1)));
    const { scenario, real } = await playAtRandom(server.redis, policy, pick, { others, watch });
    assert.deepEqual(real, playOnModel(JSON.stringify(scenario)), JSON.stringify(scenario));
  }
  for (const step of ["lookup", "load", "fill", "reload", "release", "wait", "commit", "invalidate"])
    assert.ok(met.has(step), step);
  context.diagnostic(`${ORDERS} of ${ORDERS} orders agreed`);
});

test("a guard written as GET and then SET loses a race that the script wins", async () => {
  function inTwoCommands(policy, { redis, source }) {
    const cache = design(policy, { redis, source });
    async function refill(id) {
      const note = await source.load(id);
      if (note.version >= Number(await redis.get(`note:{${id}}:version`)))
        await redis.set(`note:{${id}}`, JSON.stringify(note));
      return note;
    }
    return { write: cache.write, read: async (id) => JSON.parse(await redis.get(`note:{${id}}`)) ?? refill(id) };
  }
  async function lastAnswers(build, steps) {
    const answers = [];
    for (let before = 0; before < steps; before += 1) {
      const start = [{ do: "read", slow: true }, ...Array(before).fill({ do: "step", who: "r1" })];
      const actions = [...start, { do: "write", title: "New" }, { do: "finish", who: "r1" }, { do: "read" }];
      answers.push(
        (await playOnRedis(server.redis, { policy: { fill: "known-version" }, actions }, build)).r2.slice(-2),
      );
    }
    return answers;
  }
  assert.deepEqual(await lastAnswers(undefined, 4), ["v2", "v2", "v2", "v2"]);
  assert.deepEqual(await lastAnswers(inTwoCommands, 4), ["v2", "v2", "v2", "v1"]);
});
