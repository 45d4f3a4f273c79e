/** @import { Note, Setup } from "./source.js" */
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";

/** @param {string} name */
const lua = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
const GET_OR_START = lua("get-or-start.lua");

/** @param {Setup} setup */
export function generations({ redis, source, ttl = 300, report = console.error }) {
  /** @param {unknown} error */
  const failed = (error) => void report(error);

  /** @param {string} id */
  async function generationOf(id) {
    // Random, since a counter that is evicted starts again and revives old keys.
    const values = [randomBytes(12).toString("hex"), `${ttl}`];
    return redis.eval(GET_OR_START, { keys: [`note:{${id}}:generation`], arguments: values }).catch(failed);
  }

  /**
   * @template Page
   * @param {string} id
   * @param {string} variant All that the page depends on, such as "list:en".
   * @param {(note: Note) => Page} build
   * @returns {Promise<Page | null>}
   */
  async function read(id, variant, build) {
    // Read once, before the load. A late fill then lands under a key that nobody asks for.
    const generation = await generationOf(id);
    const key = generation ? `note:{${id}}:${generation}:${variant}` : null;
    const cached = key && (await redis.get(key).catch(failed));
    if (cached) return JSON.parse(cached);

    const note = await source.load(id);
    if (!note) return null;
    const page = build(note);
    if (key) await redis.setEx(key, ttl, JSON.stringify(page)).catch(failed);
    return page;
  }

  /** @type {(id: string, title: string) => Promise<void>} */
  async function write(id, title) {
    await source.save(id, title);
    // One delete retires every variant. Their entries go with their TTL.
    await redis.del(`note:{${id}}:generation`).catch(failed);
  }

  return { read, write };
}
