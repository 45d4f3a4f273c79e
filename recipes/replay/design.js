// Which recipes a scenario's switches stand for, and what they have nothing for.
/** @import { Note, Setup } from "../source.js" */
import { cacheAside } from "../cache-aside.js";
import { leased } from "../lease.js";
import { singleFlight } from "../single-flight.js";
import { versionGuard } from "../version-guard.js";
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
  events: "none", hit: "trust", access: "on-load", projection: "allow-list", copies: "copy", onCacheError: "read-source",
  onSourceError: "fail", onDenied: "evict", loadVersion: "with-data", versions: "counter", loadFrom: "primary",
  caches: "shared", expiry: "from-fill", expired: "remove",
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
  if (writerOf(policy).some((step) => step !== "commit" && step !== "invalidate")) lacks.push(`the switch write: ${policy.write}`);
  if (record.visibility === "private") lacks.push("a private record");
  if (sharesLoads(policy) && policy.fill === "lease") lacks.push("the switch misses together with fill: lease");
  for (const action of actions) {
    if (!ACTIONS.includes(action.do)) lacks.push(`the action ${action.do}`);
    if (Object.entries(action.context ?? {}).some(([part, value]) => READER[part] !== value)) lacks.push("a reader's context");
    // The model's flights live in the cache, and the recipe's in the process.
    if (sharesLoads(policy) && (action.do === "purge" || action.of === "cache")) lacks.push("the switch misses together with a purge or a cache outage");
  }
  return [...new Set(lacks)];
}

/** @type {(policy: Json, setup: Setup) => Design & { invalidate: (note: Note) => Promise<void> }} */
function cacheFor(policy, setup) {
  const lasting = { ...setup, ttl: Math.min(policy.ttl ?? MOST_TICKS, MOST_TICKS) * TICK_SECONDS, markerTtl: FOR_EVER, leaseTtl: FOR_EVER };
  if (policy.fill === "lease") return leased(lasting);
  const cache = policy.fill === "known-version" ? versionGuard(lasting) : cacheAside(lasting);
  if (!sharesLoads(policy)) return cache;

  // In the model, handing over a result and taking it are steps too.
  /** @param {string} id */
  const refill = (id) => cache.refill(id).finally(() => paused("release", async () => {}));
  /** @type {WeakSet<string[]>} */
  const missed = new WeakSet();
  /** @param {string} id */
  async function lookup(id) {
    const note = await cache.lookup(id);
    if (!note) missed.add(stepsTaken());
    return note;
  }
  const shared = singleFlight(setup.source, { ...cache, lookup, refill });
  const isFollower = () => missed.has(stepsTaken()) && !stepsTaken().includes("release");
  /** @param {string} id */
  const read = (id) => shared.read(id).finally(() => isFollower() && paused("wait", async () => {}));
  // The bug in `join` is a writer that goes round the sharing.
  return { ...(policy.misses === "join" ? cache : shared), read };
}

/** @type {(policy: Json, setup: Setup) => Design} */
export function design(policy, setup) {
  const [cache, steps] = [cacheFor(policy, setup), writerOf(policy)];
  if (steps.join() === "commit,invalidate") return cache;

  // No recipe has these writers, so they are put together from a recipe's parts.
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
