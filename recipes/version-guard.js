/** @import { Note } from "./setup.js" */
import { readFileSync } from "node:fs";
import { db, redis } from "./setup.js";

/** @param {string} name */
const lua = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
const SET_IF_NOT_OLDER = lua("set-if-not-older.lua");
const DELETE_AND_MARK = lua("delete-and-mark.lua");

// The braces keep all three keys on one node of a cluster.
/** @param {string} id */
const keysOf = (id) => [`note:{${id}}`, `note:{${id}}:version`, `note:{${id}}:deletion`];
/** @type {(script: string, id: string, ...values: string[]) => Promise<unknown>} */
const run = (script, id, ...values) => redis.eval(script, { keys: keysOf(id), arguments: values }).catch(console.error);

// Jitter keeps entries from expiring together. Redis takes only whole seconds.
/** @param {number} seconds */
const jitter = (seconds) => Math.round(seconds * (1 + Math.random() / 10));

// Lua cannot compare dates, and rounds larger numbers.
/** @param {Note} note */
function versionOf({ version }) {
  if (Number.isSafeInteger(version) && version >= 0) return `${version}`;
  throw new TypeError(`A version must be a whole number from 0 to 2^53 - 1, not the ${typeof version} ${version}.`);
}

/** @type {(id: string) => Promise<Note | null>} */
export async function getNote(id) {
  let cached, deletion;
  try {
    [cached, , deletion] = await redis.mGet(keysOf(id));
    if (cached !== null) return JSON.parse(cached);
  } catch (error) {
    console.error(error);
  }
  const note = await db.notes.get(id);
  // "Not found" is older than every version, and is kept only briefly.
  const [version, ttl] = note ? [versionOf(note), 300] : ["-1", 30];
  const json = JSON.stringify(note);
  await run(SET_IF_NOT_OLDER, id, json, version, deletion ?? "", `${jitter(ttl)}`);
  // The JSON is parsed on a miss too, so a Date is always returned as text.
  return JSON.parse(json);
}

// This creates or updates.
/** @type {(id: string, changes: object) => Promise<Note>} */
export async function saveNote(id, changes) {
  const note = await db.notes.save(id, changes);
  await run(DELETE_AND_MARK, id, "saved", versionOf(note));
  return note;
}

/** @param {string} id */
export async function deleteNote(id) {
  await db.notes.remove(id);
  await run(DELETE_AND_MARK, id, "deleted", crypto.randomUUID());
}
