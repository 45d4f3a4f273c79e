// The checker's Redis against a real one, through node-redis.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { picker } from "../recipes/support.js";
import { checkCode, projectPath, recentServer } from "./support.js";

const server = recentServer();
const [PROGRAM, REFERENCE] = ["sequence", "no-replies"].map((name) => projectPath(`tests/redis/programs/${name}.js`));
const KEYS = ["a", "b", "ключ 1"];
const [SEQUENCES, LENGTH] = [100, 40];

// The arguments are source text. KEY and OTHER stand for keys.
const TEXTS = ['"1"', '"tea"', '""', '"-1"', '"01"', '"+1"', '"-0"', '" 1"', '"1.5"', '"Çay 🍵\\r\\n\\0"'];
const NUMBERS = ["1", "0", "-0", "-7", "1.5", "1e21", "NaN"];
const NOT_TEXTS = ["1", "null", "undefined", "true", "{}", '["a"]'];
// A valid TTL is long in milliseconds too, since the real clock runs.
const TTLS = ["600000", '"600000"', "0", "-1", "1.5", '"soon"', '""', "NaN", "Infinity", "null", "undefined"];
const LIFETIMES = [
  "",
  "EX: 600",
  "PX: 600000",
  "KEEPTTL: true",
  "KEEPTTL: false",
  'expiration: { type: "EX", value: 600 }',
  'expiration: { type: "PX", value: 600000 }',
  'expiration: { type: "KEEPTTL" }',
  'expiration: "KEEPTTL"',
  "EX: 0",
  "EX: 600, PX: 0",
  "EX: 600, KEEPTTL: true",
  'expiration: "KEEPTTL", EX: 600',
];
const CONDITIONS = [
  "",
  "NX: true",
  "XX: true",
  "NX: false",
  "NX: true, XX: true",
  'condition: "NX"',
  'condition: "XX"',
  'condition: "XX", NX: true',
  'condition: "IFEQ", matchValue: "1"',
  'condition: "IFEQ", matchValue: "tea"',
];
const KEY_LISTS = ["[KEY]", "[KEY, OTHER]", "[KEY, KEY]", "[]", "[KEY, 1]", "[null]"];

const each = (values, call) => values.map((value) => call.replace("VALUE", value));

const FORMS = {
  get: each(["KEY", '""', ...NOT_TEXTS], "get(VALUE)"),
  mGet: each(KEY_LISTS, "mGet(VALUE)"),
  exists: each(["KEY", ...KEY_LISTS, ...NOT_TEXTS], "exists(VALUE)"),
  del: each(["KEY", ...KEY_LISTS, ...NOT_TEXTS], "del(VALUE)"),
  delEx: [
    ...each(["KEY", ...NOT_TEXTS], "delEx(VALUE)"),
    ...each(['"1"', '"tea"', '""', ...NOT_TEXTS], 'delEx(KEY, { condition: "IFEQ", matchValue: VALUE })'),
  ],
  incr: each(["KEY", ...NOT_TEXTS], "incr(VALUE)"),
  expire: [...each(TTLS, "expire(KEY, VALUE)"), ...each(NOT_TEXTS, "expire(VALUE, 600)")],
  setEx: [
    ...each(TTLS, 'setEx(KEY, VALUE, "2")'),
    ...each([...TEXTS, ...NOT_TEXTS], "setEx(KEY, 600, VALUE)"),
    ...each(NOT_TEXTS, 'setEx(VALUE, 600, "2")'),
  ],
  "set with each kind of value": [
    ...each([...new Set([...TEXTS, ...NUMBERS, ...NOT_TEXTS])], "set(KEY, VALUE)"),
    ...each(NOT_TEXTS, 'set(VALUE, "2")'),
    ...each(["null", "undefined"], 'set(KEY, "2", VALUE)'),
    ...each(['""', "1", "null", "true"], 'set(KEY, "2", { condition: "IFEQ", matchValue: VALUE })'),
  ],
  "set with each kind of TTL": ["EX", "PX"].flatMap((unit) => [
    ...each(TTLS, `set(KEY, "2", { ${unit}: VALUE })`),
    ...each(TTLS, `set(KEY, "2", { expiration: { type: "${unit}", value: VALUE } })`),
  ]),
  "set with each pair of options": LIFETIMES.flatMap((lifetime) =>
    CONDITIONS.map((condition) => `set(KEY, "2", { ${[lifetime, condition].filter(Boolean).join(", ")} })`),
  ),
};

/** Each has a test of its own, so that a difference in one hides no other. */
const EDGES = {
  "incr of each kind of value": [...TEXTS, ...NUMBERS].map((value) => [`set("a", ${value})`, 'incr("a")']),
  "incr at the ends of its range": ["9223372036854775807", "9223372036854775808", "-9223372036854775809"].map(
    (value) => [`set("a", "${value}")`, 'incr("a")'],
  ),
  "IFEQ without a value to match": [['set("a", "2", { condition: "IFEQ", matchValue: undefined })']],
  "a TTL that overflows Redis's clock": [
    ['set("a", "2", { EX: 1e16 })'],
    ['set("a", "2", { PX: "9223372036854775807" })'],
    ['setEx("a", 1e16, "2")'],
    ['set("a", "1")', 'expire("a", 1e16)'],
    ['set("a", "1")', 'expire("a", -1e16)'],
  ],
  "text that was cut in the middle of an emoji": [['set("a", "🍵".slice(0, 1))']],
};

const STARTS = [[], ['set("a", "1")'], ['set("a", "1", { EX: 600 })', 'set("b", "tea")']];

const withKeys = (form, key, other) =>
  form.replaceAll(/\bKEY\b/g, JSON.stringify(key)).replaceAll("OTHER", JSON.stringify(other));

function seeded(seed) {
  // Most forms are mistakes, which change nothing, so the plain ones get more turns.
  const plain = ["get(KEY)", "incr(KEY)", 'set(KEY, "1")', 'set(KEY, "tea")', "expire(KEY, 600)"];
  const [pick, groups] = [picker(seed), [...Object.values(FORMS), FORMS["set with each pair of options"]]];
  return Array.from({ length: LENGTH }, () => withKeys(pick(pick([plain, pick(groups)])), pick(KEYS), pick(KEYS)));
}

async function onRedis(calls, client) {
  await server.redis.flushAll();
  const replies = await new Function("redis", `${readFileSync(PROGRAM, "utf8")}; return run;`)(client)(calls);
  const ttls = await Promise.all(KEYS.map((key) => server.redis.ttl(key)));
  return { replies, withoutTtl: KEYS.filter((_, index) => ttls[index] === -1) };
}

/** `expires` speaks of all keys at once, so each key gets a trial that ends by deleting the others. */
function onChecker(calls, results) {
  const { trace } = results.replies.promises["right-answer"];
  const [[, { returned: replies }]] = trace.at(-1).ended;
  assert.equal(replies.length, calls.length);
  return { replies, withoutTtl: KEYS.filter((key) => results[key].promises.expires.verdict !== "holds") };
}

function trialsOf(calls) {
  const run = { call: "run", args: [calls] };
  const keeping = (key) => ({
    before: [
      { ...run, kind: "write" },
      { call: "keepOnly", args: [key, KEYS], kind: "write" },
    ],
  });
  return [["replies", { before: [run] }], ...KEYS.map((key) => [key, keeping(key)])];
}

/** Gives one line for each sequence in which the two differ, about its first difference. */
async function differences(sequences, client = server.redis) {
  const complete = sequences.map((calls) => [...calls, `mGet(${JSON.stringify(KEYS)})`]);
  const trials = complete.flatMap((calls, index) =>
    trialsOf(calls).map(([name, trial]) => [`${index} ${name}`, trial]),
  );
  const results = {};
  const MOST_TRIALS = 1000;
  while (trials.length > 0)
    Object.assign(results, checkCode(PROGRAM, Object.fromEntries(trials.splice(0, MOST_TRIALS)), REFERENCE));

  const found = [];
  for (const [index, calls] of complete.entries()) {
    const own = Object.fromEntries(["replies", ...KEYS].map((name) => [name, results[`${index} ${name}`]]));
    const sides = [await onRedis(calls, client), onChecker(calls, own)];
    const [real, checked] = sides.map(({ replies, withoutTtl }) => [...replies, { withoutTtl }]);
    const at = real.findIndex((reply, at) => !isDeepStrictEqual(reply, checked[at]));
    if (at < 0) continue;
    const [wanted, got] = [real[at], checked[at]].map((reply) => JSON.stringify(reply));
    found.push(`${calls.slice(0, at + 1).join("; ")}: Redis gave ${wanted}, and the checker ${got}`);
  }
  return found;
}

for (const [name, forms] of Object.entries(FORMS)) {
  test(`${name} agrees on a missing key, and on one with and without a TTL`, async (context) => {
    const sequences = forms.flatMap((form) => STARTS.map((start) => [...start, withKeys(form, "a", "b")]));
    assert.deepEqual(await differences(sequences), []);
    context.diagnostic(`${forms.length} forms`);
  });
}

for (const [name, sequences] of Object.entries(EDGES)) {
  test(`${name} agrees`, async () => assert.deepEqual(await differences(sequences), []));
}

test(`${SEQUENCES} seeded sequences of ${LENGTH} calls agree`, async () => {
  assert.deepEqual(await differences(Array.from({ length: SEQUENCES }, (_, index) => seeded(index + 1))), []);
});

test("the seeded sequences notice a Redis that differs in a reply, or only in a TTL", async () => {
  const { redis } = server;
  const sequences = Array.from({ length: 10 }, (_, index) => seeded(index + 1));
  const noticed = (changes) => {
    const client = new Proxy(redis, { get: (_, name) => changes[name] ?? redis[name].bind(redis) });
    return differences(sequences, client);
  };
  assert.deepEqual(await noticed({}), []);
  assert.match(`${await noticed({ incr: (key) => redis.incrBy(key, 2) })}`, /incr\([^)]*\): Redis gave 2/);
  const keepsTtl = (key, value, options) => redis.set(key, value, options ?? { KEEPTTL: true });
  assert.match(`${await noticed({ set: keepsTtl })}`, /Redis gave {"withoutTtl"/);
});
