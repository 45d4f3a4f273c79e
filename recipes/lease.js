/** @import { Note, Setup } from "./source.js" */
import { readFileSync } from "node:fs";

/** @param {string} name */
const lua = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
const GET_OR_LEASE = lua("get-or-lease.lua");
const SET_IF_LEASED = lua("set-if-leased.lua");

/** @param {Setup & { leaseTtl?: number }} setup A load that outlasts its lease is not stored. */
export function leased({ redis, source, ttl = 300, leaseTtl = 30, report = console.error }) {
  /** @param {unknown} error */
  const failed = (error) => void report(error);

  /** @param {string} id The braces keep both keys on one node of a cluster. */
  const keys = (id) => [`note:{${id}}`, `note:{${id}}:lease`];

  /** @type {(script: string, id: string, ...values: string[]) => Promise<unknown>} */
  const run = (script, id, ...values) => redis.eval(script, { keys: keys(id), arguments: values }).catch(failed);

  /** @type {(id: string) => Promise<Note | null>} */
  async function read(id) {
    const reply = await run(GET_OR_LEASE, id, crypto.randomUUID(), `${leaseTtl}`);
    const [kind, value] = Array.isArray(reply) ? reply : ["error", "no lease"];
    if (kind === "hit") return JSON.parse(value);

    // The lease is taken before the load, so any later write cancels it.
    const note = await source.load(id);
    if (!note) return null;
    const stored = await run(SET_IF_LEASED, id, JSON.stringify(note), value, `${ttl}`);
    return stored === 0 ? source.load(id) : note;
  }

  /** @param {Note} note One command removes the entry and the lease. */
  async function invalidate({ id }) {
    await redis.del(keys(id)).catch(failed);
  }

  /** @type {(id: string, title: string) => Promise<void>} */
  const write = async (id, title) => invalidate(await source.save(id, title));

  return { read, write, invalidate };
}
