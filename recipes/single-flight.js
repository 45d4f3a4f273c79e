/** @import { Note } from "./setup.js" */
import { db, redis } from "./setup.js";

/** @param {string} id */
const keyOf = (id) => `note:${id}`;

// Jitter keeps entries from expiring together. Redis takes only whole seconds.
/** @param {number} seconds */
const jitter = (seconds) => Math.round(seconds * (1 + Math.random() / 10));

/** @type {Map<string, Promise<string>>} */
const loads = new Map();

/** @param {string} id */
async function refill(id) {
  const note = await db.notes.get(id);
  const json = JSON.stringify(note);
  // If a write happens now, old data stays until the TTL ends. "Not found" is kept briefly.
  await redis.set(keyOf(id), json, { EX: jitter(note ? 300 : 30) }).catch(console.error);
  return json;
}

/** @type {(id: string) => Promise<Note | null>} */
export async function getNote(id) {
  try {
    const cached = await redis.get(keyOf(id));
    if (cached !== null) return JSON.parse(cached);
  } catch (error) {
    console.error(error);
  }
  let load = loads.get(keyOf(id));
  if (!load) {
    load = refill(id).finally(() => {
      // After a write, the key may belong to a newer load.
      if (loads.get(keyOf(id)) === load) loads.delete(keyOf(id));
    });
    loads.set(keyOf(id), load);
  }
  // Each reader parses a copy of its own, just as on a hit.
  return JSON.parse(await load);
}

/** @param {string} id */
async function invalidate(id) {
  await redis.del(keyOf(id)).catch(console.error);
  // Without this, a later read could join a load from before the write.
  loads.delete(keyOf(id));
}

// This creates or updates.
/** @type {(id: string, changes: object) => Promise<Note>} */
export async function saveNote(id, changes) {
  const note = await db.notes.save(id, changes);
  await invalidate(id);
  return note;
}

/** @param {string} id */
export async function deleteNote(id) {
  await db.notes.remove(id);
  await invalidate(id);
}
