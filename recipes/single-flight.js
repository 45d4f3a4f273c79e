/** @import { Note, Source } from "./source.js" */

/**
 * Shares each load among this process's readers.
 * @param {Source} source
 * @param {ReturnType<typeof import("./version-guard.js").versionGuard>} cache
 */
export function singleFlight(source, cache) {
  /** @type {Map<string, Promise<Note | null>>} */
  const loads = new Map();

  /** @param {string} id */
  function startLoad(id) {
    const load = cache.refill(id).finally(() => {
      // After a write, the key may belong to a newer load.
      if (loads.get(id) === load) loads.delete(id);
    });
    loads.set(id, load);
    return load;
  }

  /** @param {string} id */
  async function read(id) {
    const cached = await cache.lookup(id);
    // Each reader gets a copy of its own to edit.
    return cached ?? structuredClone(await (loads.get(id) ?? startLoad(id)));
  }

  /** @param {Note} note */
  async function invalidate(note) {
    await cache.invalidate(note);
    // Without this, a later read could join a load from before the write.
    loads.delete(note.id);
  }

  /** @type {(id: string, title: string) => Promise<void>} */
  const write = async (id, title) => invalidate(await source.save(id, title));

  return { read, write, invalidate };
}
