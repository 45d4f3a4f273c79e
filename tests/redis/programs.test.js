// The programs in tests/cases/code, unchanged, on Node against a real Redis.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { readJson } from "../recipes/support.js";
import { Player } from "./player.js";
import { checkCode, projectPath, recentServer } from "./support.js";

const server = recentServer();
const USUAL_TABLES = { notes: [{ id: "tea", title: "Tea note", version: 1 }] };
/** The traces of these come from a request that runs alone, outside its trial's groups. */
const ALONE = ["saves", "hits"];
/** The others are about the number of queries, or about what a write saves. */
const JUDGED = ["right-answer", "fresh-read", "settles", "answers", "expires"];

const pathOf = (exercise, program) => projectPath(`tests/cases/code/${exercise}/${program}.js`);
const sourceOf = (exercise, program) => readFileSync(pathOf(exercise, program), "utf8");

/** Gives each ordering in which the checker says that the program breaks a promise. */
function failures(exercise, program) {
  const trials = readJson(`tests/cases/code/${exercise}/trials.json`);
  const results = checkCode(pathOf(exercise, program), trials, pathOf(exercise, "start"));
  const found = Object.entries(trials).flatMap(([name, { tables = USUAL_TABLES, before = [], together = [] }]) =>
    Object.entries(results[name].promises)
      .filter(([, { verdict }]) => verdict === "broken")
      .map(([promise, { requests, trace }]) => {
        const [first, firstAfter] = ALONE.includes(promise) ? [0, 0] : [before.length, before.length + together.length];
        return { name: `${promise} in ${name}`, promise, tables, requests, trace, first, firstAfter };
      }),
  );
  assert.notEqual(found.length, 0);
  return found;
}

/** Node's random values are not the checker's, so each side numbers its own in the order in which they appear. */
function uuidNumberer() {
  const seen = [];
  const number = (uuid) => `uuid ${seen.includes(uuid) ? seen.indexOf(uuid) : seen.push(uuid) - 1}`;
  return (value) => JSON.parse(JSON.stringify(value).replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, number));
}

/** Makes exactly the trace's moves, and compares each one's line, reply and answers. */
async function replay(source, { name, tables, requests, trace }) {
  const player = await Player.start(server.redis, source, tables, requests);
  const [real, checked] = [uuidNumberer(), uuidNumberer()];
  for (const [index, step] of trace.entries()) {
    const where = `${name}, step ${index}`;
    if (step.event === "evict") {
      const key = (await server.redis.keys("*")).find((key) => real(key) === checked(step.evicted));
      assert.ok(key, `${where}: Redis has no ${step.evicted}`);
      await server.redis.del(key);
      continue;
    }
    const call = player.calls.find(({ request, id }) => request === step.request && id === step.id);
    assert.ok(call || step.event === "begin", `${where}: the program has not made this call`);
    const moves = {
      begin: () => player.begin(step.request),
      effect: () => player.takeEffect(call),
      error: () => player.fail(call, step.reply.Err),
      reply: () => player.deliver(call),
    };
    const { ended = [], unhandled } = (await moves[step.event]()) ?? {};
    const reply = call?.target === "wait" ? undefined : call?.reply;
    const outcome = ([request, ended]) => [request, ended.threw ? { threw: ended.threw.message } : ended];
    const told = { ended: (step.ended ?? []).map(outcome), unhandled: step.unhandled?.message };
    assert.deepEqual(
      real({ where, line: call?.line, reply, ended, unhandled }),
      checked({ where, line: step.line, reply: step.reply, ...told }),
    );
  }
  return player;
}

/** Gives one step of another program's trace to the same request, if that request has such a move to make. */
async function follow(player, { event, request, operation, reply }) {
  const target = operation === "wait" ? "wait" : Object.keys(operation)[0];
  const own = () => player.calls.filter((call) => call.request === request);
  const match = () => own().find((call) => call.target === target && Boolean(call.reply) === (event === "reply"));
  // A fix may make more Redis calls first. It must still reach the database at the same moment, or there is no race.
  while (target === "db" && event !== "reply" && !match() && own().length > 0) await player.advance(own()[0]);
  if (match()) await (event === "error" ? player.fail(match(), reply.Err) : player.advance(match()));
}

/** Follows another program's trace as far as it applies, and then runs the trial to its end. */
async function playLike(source, { tables, requests, trace, first, firstAfter }) {
  const player = await Player.start(server.redis, source, tables, requests);
  const begin = async (index) => {
    const isTogether = (index) => index >= first && index < firstAfter;
    if (!isTogether(index) || !player.runs.some((_, begun) => isTogether(begun))) await player.finishCalls();
    await player.begin(index);
  };
  for (const step of trace) {
    if (step.event === "begin") await begin(step.request);
    else if (step.event === "evict") await server.redis.del(step.evicted);
    else await follow(player, step);
  }
  for (const index of requests.keys()) if (!player.runs[index]) await begin(index);
  await player.finishCalls();
  assert.equal(player.runs.filter((run) => run.outcome).length, requests.length, "every request ends");
  return player;
}

/** Judges a run with no help from the checker. The right answers are the reference's, on Node and an empty Redis. */
async function brokenBy({ runs, requests, past, unhandled }, reference, { firstAfter }) {
  const broken = new Set(unhandled.length > 0 ? ["answers"] : []);
  for (const key of await server.redis.keys("*")) if ((await server.redis.ttl(key)) === -1) broken.add("expires");
  for (const [index, request] of requests.entries()) {
    const { outcome, oldest, newest, sawDbError } = runs[index] ?? {};
    if (!outcome) continue;
    const isRight = [];
    for (const tables of request.kind === "read" ? past.slice(0, newest + 1) : []) {
      const alone = await Player.start(server.redis, reference, tables, [request]);
      await alone.begin(0);
      await alone.finishCalls();
      isRight.push(isDeepStrictEqual(outcome, alone.runs[0].outcome));
    }
    const age = isRight.lastIndexOf(true);
    if (age < 0 && "threw" in outcome && !sawDbError) broken.add("answers");
    if (age < 0 && "returned" in outcome && request.kind === "read") broken.add("right-answer");
    if (age >= 0 && age < oldest) broken.add("fresh-read");
    if (age >= 0 && age < newest && index >= firstAfter) broken.add("settles");
  }
  return [...broken];
}

for (const exercise of readdirSync(projectPath("tests/cases/code"))) {
  const start = sourceOf(exercise, "start");
  const assertBreaks = async (player, failure) => {
    if (!JUDGED.includes(failure.promise)) return;
    assert.ok((await brokenBy(player, start, failure)).includes(failure.promise), `Node keeps ${failure.name}`);
  };

  for (const [program, expected] of Object.entries(readJson(`tests/cases/code/${exercise}/expected.json`))) {
    const source = sourceOf(exercise, program);
    if (Object.values(expected).flat().length > 0) {
      test(`${exercise}/${program} fails on Node as its traces say`, async (context) => {
        const found = failures(exercise, program);
        for (const failure of found) await assertBreaks(await replay(source, failure), failure);
        context.diagnostic(`${found.length} traces, ${found.flatMap(({ trace }) => trace).length} steps`);
      });
      continue;
    }
    test(`${exercise}/${program} is right on Node in the orders that break its starting code`, async (context) => {
      const found = failures(exercise, "start");
      for (const failure of found) {
        // An order that no longer broke the starting code would prove nothing about the fix.
        const unfixed = await playLike(start, failure);
        await assertBreaks(unfixed, failure);
        const fixed = await playLike(source, failure);
        assert.deepEqual(await brokenBy(fixed, start, failure), [], failure.name);
        assert.deepEqual(fixed.past.at(-1), unfixed.past.at(-1), failure.name);
        if (["hits", "one-load"].includes(failure.promise)) assert.ok(fixed.loads < unfixed.loads, failure.name);
      }
      context.diagnostic(`${found.length} orders`);
    });
  }
}

test("a replay notices a program that is not the one in the trace", async () => {
  const [failure] = failures("late-fill", "start");
  const other = sourceOf("late-fill", "start").replace("return note;", "return note.title;");
  await assert.rejects(replay(other, failure), /returned: 'Tea note'/);
});

test("the late fill's order also breaks a wrong fix that makes other calls", async () => {
  const failure = failures("late-fill", "start").find(({ name }) => name === "settles in one-writer");
  const unguarded = sourceOf("late-fill", "fixed-lease").replace('condition: "IFEQ", matchValue: lease, ', "");
  const broken = await brokenBy(await playLike(unguarded, failure), sourceOf("late-fill", "start"), failure);
  assert.deepEqual(broken, ["fresh-read", "settles"]);
});
