/** @import { Note } from "./setup.js" */
import { db, redis } from "./setup.js";

/** @param {string} id */
const keyOf = (id) => `note:${id}`;

// Jitter keeps entries from expiring together. Redis takes only whole seconds.
/** @param {number} seconds */
const jitter = (seconds) => Math.round(seconds * (1 + Math.random() / 10));

/** @type {(id: string) => Promise<Note | null>} */
export async function getNote(id) {
  try {
    const cached = await redis.get(keyOf(id));
    if (cached !== null) return JSON.parse(cached);
  } catch (error) {
    console.error(error);
  }
  const note = await db.notes.get(id);
  const json = JSON.stringify(note);
  // If a write happens now, old data stays until the TTL ends. "Not found" is kept briefly.
  await redis.set(keyOf(id), json, { EX: jitter(note ? 300 : 30) }).catch(console.error);
  // The JSON is parsed on a miss too, so a Date is always returned as text.
  return JSON.parse(json);
}

// This creates or updates.
/** @type {(id: string, changes: object) => Promise<Note>} */
export async function saveNote(id, changes) {
  const note = await db.notes.save(id, changes);
  // This also clears a cached "not found". If it fails, the old entry stays until its TTL.
  await redis.del(keyOf(id)).catch(console.error);
  return note;
}

/** @param {string} id */
export async function deleteNote(id) {
  await db.notes.remove(id);
  await redis.del(keyOf(id)).catch(console.error);
}
