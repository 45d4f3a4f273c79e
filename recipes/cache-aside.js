/** @import { Note, Setup } from "./source.js" */

/** @param {Setup} setup */
export function cacheAside({ redis, source, ttl = 300, report = console.error }) {
  /** @param {unknown} error */
  const failed = (error) => void report(error);

  /** @type {(id: string) => Promise<Note | null>} */
  async function lookup(id) {
    // An error is reported as an error. Then the source answers.
    const cached = await redis.get(`note:{${id}}`).catch(failed);
    return cached ? JSON.parse(cached) : null;
  }

  /** @param {string} id */
  async function refill(id) {
    // If this throws, nothing is stored.
    const note = await source.load(id);
    // A write that lands here is undone until the TTL: the late fill.
    if (note) await redis.setEx(`note:{${id}}`, ttl, JSON.stringify(note)).catch(failed);
    return note;
  }

  /** @param {Note} note As committed: the delete comes after. */
  async function invalidate({ id }) {
    // If this fails, the write still stands, and the old entry stays until its TTL.
    await redis.del(`note:{${id}}`).catch(failed);
  }

  /** @param {string} id */
  const read = async (id) => (await lookup(id)) ?? refill(id);

  /** @type {(id: string, title: string) => Promise<void>} */
  const write = async (id, title) => invalidate(await source.save(id, title));

  return { read, write, lookup, refill, invalidate };
}
