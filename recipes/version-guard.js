/** @import { Note, Setup } from "./source.js" */
import { readFileSync } from "node:fs";

/** @param {string} name */
const lua = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
const SET_IF_NOT_OLDER = lua("set-if-not-older.lua");
const DELETE_AND_MARK = lua("delete-and-mark.lua");

/** @param {Setup & { markerTtl?: number }} setup A marker must outlive the slowest read. */
export function versionGuard({ redis, source, ttl = 300, markerTtl = 3600, report = console.error }) {
  /** @param {unknown} error */
  const failed = (error) => void report(error);

  /** @param {string} id The braces keep both keys on one node of a cluster. */
  const keys = (id) => [`note:{${id}}`, `note:{${id}}:version`];

  /** @type {(id: string) => Promise<Note | null>} */
  async function lookup(id) {
    const cached = await redis.get(keys(id)[0]).catch(failed);
    return cached ? JSON.parse(cached) : null;
  }

  /** @param {string} id */
  async function refill(id) {
    const note = await source.load(id);
    if (!note) return null;
    const values = [JSON.stringify(note), `${note.version}`, `${ttl}`];
    const stored = await redis.eval(SET_IF_NOT_OLDER, { keys: keys(id), arguments: values }).catch(failed);
    // A refusal proves that this copy is old.
    return stored === 0 ? source.load(id) : note;
  }

  /** @param {Note} note As committed, with its new version. */
  async function invalidate({ id, version }) {
    // For a deleted row, pass its last version plus one. If its id returns, go on from there.
    const values = [`${version}`, `${markerTtl}`];
    await redis.eval(DELETE_AND_MARK, { keys: keys(id), arguments: values }).catch(failed);
  }

  /** @param {string} id */
  const read = async (id) => (await lookup(id)) ?? refill(id);

  /** @type {(id: string, title: string) => Promise<void>} */
  const write = async (id, title) => invalidate(await source.save(id, title));

  return { read, write, lookup, refill, invalidate };
}
