/** @import { Note } from "./setup.js" */
import { db, redis } from "./setup.js";

const GENERATION = "notes:generation";

// Jitter keeps entries from expiring together. Redis takes only whole seconds.
/** @param {number} seconds */
const jitter = (seconds) => Math.round(seconds * (1 + Math.random() / 10));

async function currentGeneration() {
  // The get comes first, because a full Redis refuses every set.
  const current = await redis.get(GENERATION);
  if (current !== null) return current;
  // It is random, because a counter that is evicted starts again and revives old keys.
  const fresh = crypto.randomUUID();
  return (await redis.set(GENERATION, fresh, { EX: jitter(86400), NX: true })) ? fresh : redis.get(GENERATION);
}

// The name must hold every argument that changes the result.
/** @type {(name: string, load: () => unknown) => Promise<any>} */
async function cached(name, load) {
  // It is read before the load, so a late fill lands under a key that nobody asks for.
  const generation = await currentGeneration().catch(console.error);
  const key = `notes:${generation}:${name}`;
  try {
    const entry = generation ? await redis.get(key) : null;
    if (entry !== null) return JSON.parse(entry);
  } catch (error) {
    console.error(error);
  }
  const value = (await load()) ?? null;
  const json = JSON.stringify(value);
  // "Not found" is kept only briefly.
  if (generation) await redis.set(key, json, { EX: jitter(value === null ? 30 : 300) }).catch(console.error);
  // The JSON is parsed on a miss too, so a Date is always returned as text.
  return JSON.parse(json);
}

/** @type {(id: string) => Promise<Note | null>} */
export async function getNote(id) {
  return cached(`note:${id}`, () => db.notes.get(id));
}

/** @type {() => Promise<Note[]>} */
export async function listNotes() {
  return cached("list", () => db.notes.find());
}

// This creates or updates.
/** @type {(id: string, changes: object) => Promise<Note>} */
export async function saveNote(id, changes) {
  const note = await db.notes.save(id, changes);
  // One delete retires every note, list and "not found".
  await redis.del(GENERATION).catch(console.error);
  return note;
}

/** @param {string} id */
export async function deleteNote(id) {
  await db.notes.remove(id);
  await redis.del(GENERATION).catch(console.error);
}
