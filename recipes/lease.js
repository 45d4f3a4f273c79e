/** @import { Note } from "./setup.js" */
import { db, redis } from "./setup.js";

/** @param {string} id */
const keyOf = (id) => `note:${id}`;

// Jitter keeps entries from expiring together. Redis takes only whole seconds.
/** @param {number} seconds */
const jitter = (seconds) => Math.round(seconds * (1 + Math.random() / 10));

/** @param {string} id */
async function takeLease(id) {
  const lease = `lease:${crypto.randomUUID()}`;
  // A load that outlasts its lease is not stored.
  await redis.set(keyOf(id), lease, { EX: 30 });
  return lease;
}

/** @type {(id: string) => Promise<Note | null>} */
export async function getNote(id) {
  let lease;
  try {
    const cached = await redis.get(keyOf(id));
    // Misses share a lease. If each took it over, a busy key would never be filled.
    if (cached?.startsWith("lease:")) lease = cached;
    else if (cached !== null) return JSON.parse(cached);
  } catch (error) {
    console.error(error);
  }
  // The lease sits in the entry's key before the load, so any later write deletes it.
  lease ??= await takeLease(id).catch(console.error);
  const note = await db.notes.get(id);
  const json = JSON.stringify(note);
  if (lease) {
    // IFEQ needs Redis 8.4 or Valkey 8.1. "Not found" is kept only briefly.
    const EX = jitter(note ? 300 : 30);
    await redis.set(keyOf(id), json, { EX, condition: "IFEQ", matchValue: lease }).catch(console.error);
  }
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
