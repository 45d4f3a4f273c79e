// Plays a scenario's actions on the recipes, a real Redis and SQLite.
/** @import { Json, Scenario } from "./design.js" */
import { TICK_SECONDS, design, entryKey, isLease } from "./design.js";
import { Request, pausing, stepsTaken } from "./requests.js";
import { openSource } from "./source.js";

/**
 * Empties Redis first.
 * @param {import("redis").RedisClientType} redis
 * @param {Scenario} scenario Its actions are left to `act`.
 * @param {typeof design} build
 */
export async function startPlayer(redis, { record = {}, policy = {} }, build = design) {
  const [id, database, down] = [record.id ?? "tea", openSource(":memory:"), new Set()];
  await redis.flushAll();
  await database.save(id, record.title ?? "Tea note");

  const key = entryKey(policy, id);
  let loads = 0;
  /** @type {typeof database} */
  const counted = { ...database, load: (id) => ((loads += 1), database.load(id)) };
  /** @param {string} method */
  const sourceStep = (method) => (method === "save" ? "commit" : stepsTaken().includes("load") ? "reload" : "load");
  /** @param {string} part */
  const reach = async (part) => {
    if (down.has(part)) throw new Error(`The ${part} is down.`);
  };
  const source = pausing(counted, sourceStep, () => reach("source"));
  /** @param {string} step */
  async function reachCache(step) {
    await reach("cache");
    // The model gives the lease to the newest miss. For the recipe, that is a lease which has just expired.
    if (policy.fill === "lease" && step === "lookup" && isLease(await redis.get(key))) await redis.del(key);
  }
  let isRead = true;
  const cacheStep = () => (!isRead ? "invalidate" : stepsTaken().includes("load") ? "fill" : "lookup");
  const cache = build(policy, { redis: pausing(redis, cacheStep, reachCache), source });

  /** @type {Map<string, Request>} */
  const requests = new Map();
  const issued = { r: 0, w: 0 };
  /** @type {(kind: "r" | "w", slow: boolean, run: () => Promise<unknown>) => Promise<void>} */
  async function begin(kind, slow, run) {
    isRead = kind === "r";
    const request = await Request.begin(run);
    requests.set(`${kind}${(issued[kind] += 1)}`, request);
    if (!slow) await request.advance();
  }
  /** @param {string} who */
  function named(who) {
    isRead = who.startsWith("r");
    return /** @type {Request} */ (requests.get(who));
  }

  /** @type {Record<string, (action: Json) => unknown>} */
  const actions = {
    read: ({ slow }) => begin("r", slow, () => cache.read(id)),
    write: ({ slow, direct, title }) =>
      begin("w", slow, () => (direct ? source.save(id, title) : cache.write(id, title))),
    step: ({ who, until }) => (until ? named(who).advance(until) : named(who).step()),
    finish: ({ who }) => named(who).advance(),
    abort: ({ who }) => (named(who).next = undefined),
    evict: async () => isLease(await redis.get(key)) || redis.del(key),
    purge: () => redis.flushAll(),
    outage: ({ of }) => down.add(of),
    recover: ({ of }) => down.delete(of),
    async tick() {
      // Only the entry ages, since the model's markers last for ever.
      await redis.pExpire(key, (await redis.pTTL(key)) - TICK_SECONDS * 1000);
    },
  };

  async function end() {
    const reads = [...requests].filter(([who]) => who.startsWith("r"));
    /** @param {Request} request */
    const answer = ({ result }) => (!result ? "pending" : result.error ? "error" : shown(result.value));
    const entry = await redis.get(key);
    database.close();
    return {
      ...Object.fromEntries(reads.map(([who, request]) => [who, answer(request)])),
      loads,
      entry: shown(entry && !isLease(entry) ? JSON.parse(entry) : null),
    };
  }
  return { requests, down, end, act: async (/** @type {Json} */ action) => void (await actions[action.do](action)) };
}

/** @param {Json | null | undefined} note */
export const shown = (note) => (note ? `${JSON.stringify(note.title)} v${note.version}` : "none");

/** @type {(redis: import("redis").RedisClientType, scenario: Scenario, build?: typeof design) => Promise<Json>} */
export async function playOnRedis(redis, scenario, build) {
  const player = await startPlayer(redis, scenario, build);
  for (const action of scenario.actions ?? []) await player.act(action);
  return player.end();
}
