// Which recipes a scenario's switches stand for, and what they have nothing for.
/** @import { Note, Setup } from "./source.js" */
import { recipe } from "./recipe.js";
import { paused, stepsTaken } from "./requests.js";

/** @typedef {Record<string, any>} Json */
/** @typedef {{ record?: Json, policy?: Json, actions?: Json[] }} Scenario */
/** @typedef {{ read: (id: string) => Promise<Note | null>, write: (id: string, title: string) => Promise<void> }} Design */

/** A replay ages entries by hand. A tick is so long that real time never adds one. */
export const TICK_SECONDS = 1000;
const MOST_TICKS = 1e6;
const FOR_EVER = MOST_TICKS * TICK_SECONDS;

/** @type {Record<string, string[]>} */
const WRITERS = {
  "commit-then-invalidate": ["commit", "invalidate"],
  "invalidate-then-commit": ["invalidate", "commit"],
  "commit-only": ["commit"],
};
/** @type {Json} The recipes have these switches at one value only. */
const FIXED = {
  events: "none",
  hit: "trust",
  access: "on-load",
  projection: "allow-list",
  copies: "copy",
  onCacheError: "read-source",
  onSourceError: "fail",
  onDenied: "evict",
  loadVersion: "with-data",
  versions: "counter",
  loadFrom: "primary",
  caches: "shared",
  expiry: "from-fill",
  expired: "remove",
};
/** With one reader, `key` and `reach` change nothing, and nor does `grace` where expired entries are removed. */
const FREE = ["write", "fill", "misses", "ttl", "key", "reach", "grace"];
const ACTIONS = ["read", "write", "step", "finish", "abort", "tick", "evict", "purge", "outage", "recover"];
/** @type {Json} */
const READER = { role: "public", language: "en", tenant: "main", view: "item" };

/** @type {(policy: Json) => string[]} */
const writerOf = ({ write = "commit-then-invalidate" }) => (Array.isArray(write) ? write : (WRITERS[write] ?? [write]));

/** @type {(policy: Json) => boolean} */
const sharesLoads = ({ misses = "each-loads" }) => misses !== "each-loads";

/** @param {Scenario} scenario */
export function lacking({ record = {}, policy = {}, actions = [] }) {
  const switches = Object.entries(policy).filter(([name, value]) => !FREE.includes(name) && FIXED[name] !== value);
  const lacks = switches.map(([name, value]) => `the switch ${name}: ${value}`);
  if (writerOf(policy).some((step) => step !== "commit" && step !== "invalidate"))
    lacks.push(`the switch write: ${policy.write}`);
  if (record.visibility === "private") lacks.push("a private record");
  if (sharesLoads(policy) && policy.fill === "lease") lacks.push("the switch misses together with fill: lease");
  for (const action of actions) {
    if (!ACTIONS.includes(action.do)) lacks.push(`the action ${action.do}`);
    if (Object.entries(action.context ?? {}).some(([part, value]) => READER[part] !== value))
      lacks.push("a reader's context");
    // The model's flights live in the cache, and the recipe's in the process.
    if (sharesLoads(policy) && (action.do === "purge" || action.of === "cache"))
      lacks.push("the switch misses together with a purge or a cache outage");
  }
  return [...new Set(lacks)];
}

/** @type {Record<string, ReturnType<typeof recipe>>} */
const FILLS = { unguarded: recipe("cache-aside"), "known-version": recipe("version-guard"), lease: recipe("lease") };
const singleFlight = recipe("single-flight");

/** @type {(policy: Json, id: string) => string} */
export const entryKey = ({ fill }, id) => (fill === "known-version" ? `note:{${id}}` : `note:${id}`);

/** @type {(value: string | null) => boolean} */
export const isLease = (value) => value?.startsWith("lease:") ?? false;

/**
 * The client, with the scenario's lifetimes in place of the recipes' own.
 * @type {(policy: Json, redis: Json, onRefusal?: () => void) => Json}
 */
function lasting(policy, redis, onRefusal = () => {}) {
  const ttl = Math.min(policy.ttl ?? MOST_TICKS, MOST_TICKS) * TICK_SECONDS;
  /** @param {unknown} reply */
  function watched(reply) {
    if (reply === null || reply === 0) onRefusal();
    return reply;
  }
  return {
    get: redis.get,
    mGet: redis.mGet,
    del: redis.del,
    /** @type {(key: string, value: string, options: Json) => Promise<unknown>} */
    set: (key, value, options) =>
      redis.set(key, value, { ...options, EX: isLease(value) ? FOR_EVER : ttl }).then(watched),
    /** @type {(script: string, options: Json) => Promise<unknown>} Only the fill has a fourth argument, its TTL. */
    eval: (script, { keys, arguments: values }) =>
      redis.eval(script, { keys, arguments: values.length === 4 ? values.with(3, `${ttl}`) : values }).then(watched),
  };
}

/** @type {(policy: Json, setup: Setup) => { read: Design["read"], invalidate: (note: Note) => Promise<void> }} */
function cacheFor(policy, { redis, source }) {
  const copy = FILLS[policy.fill ?? "unguarded"];
  /** @type {(id: string, overrides?: Json) => Promise<Note | null>} */
  async function read(id, overrides) {
    let isRefused = false;
    const client = { ...lasting(policy, redis, () => (isRefused = true)), ...overrides };
    const note = await copy(client, { get: source.load }).getNote(id);
    // The recipe skips a fill that has no lease. The model tries it, and is refused if the cache is up.
    if (stepsTaken().at(-1) === "load") isRefused = await redis.ping().then(Boolean, () => false);
    // The model loads again after a refusal, where a recipe returns what it loaded.
    return isRefused ? source.load(id) : note;
  }
  /** @param {Note} note */
  const invalidate = (note) => copy(lasting(policy, redis), { save: async () => note }).saveNote(note.id, {});
  return sharesLoads(policy) ? shared(policy, redis, { read, invalidate }) : { read, invalidate };
}

/**
 * Single flight, with another recipe's fill and delete in place of its own.
 * @type {(policy: Json, redis: Setup["redis"], cache: Json) => ReturnType<typeof cacheFor>}
 */
function shared(policy, redis, cache) {
  const nothing = async () => null;
  const missing = { get: nothing, mGet: async () => [null, null, null] };
  /** @type {WeakSet<string[]>} */
  const missed = new WeakSet();
  /** @param {string} key */
  async function get(key) {
    const entry = await redis.get(entryKey(policy, key.slice("note:".length)));
    if (!entry) missed.add(stepsTaken());
    return entry;
  }
  // In the model, handing over a result and taking it are steps too.
  /** @param {string} id */
  const refill = (id) => cache.read(id, missing).finally(() => paused("release", nothing));
  /** @type {(id: string, note: Note) => Promise<void>} */
  const save = (_, note) => cache.invalidate(note);
  const { getNote, saveNote } = singleFlight({ get, set: nothing, del: nothing }, { get: refill, save });
  const isFollower = () => missed.has(stepsTaken()) && !stepsTaken().includes("release");
  return {
    read: (id) => getNote(id).finally(() => isFollower() && paused("wait", nothing)),
    // The bug in `join` is a writer that goes round the sharing.
    invalidate: policy.misses === "join" ? cache.invalidate : (note) => saveNote(note.id, note),
  };
}

/** @type {(policy: Json, setup: Setup) => Design} */
export function design(policy, setup) {
  const [cache, steps] = [cacheFor(policy, setup), writerOf(policy)];

  // A scenario may order a write's steps in any way, so the commit is kept apart from the recipe's delete.
  /** @type {Design["write"]} */
  async function write(id, title) {
    let note = { id, title, version: 0 };
    for (const step of steps) {
      if (step === "commit") note = await setup.source.save(id, title);
      else await cache.invalidate(note);
    }
  }
  return { read: cache.read, write };
}
