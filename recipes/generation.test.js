import assert from "node:assert/strict";
import { after, test } from "node:test";
import { getNote, saveNote } from "./generation.js";
import { db, redis } from "./setup.js";

after(() => redis.destroy());

test("a late fill is never read", async (t) => {
  await redis.ping(); // Without Redis, this test would prove nothing.
  const id = crypto.randomUUID();
  const old = await saveNote(id, { title: "Tea" });
  // The write lands after the load and before the store.
  const slowLoad = () => saveNote(id, { title: "Coffee" }).then(() => old);
  t.mock.method(db.notes, "get", slowLoad, { times: 1 });
  await getNote(id);
  assert.equal((await getNote(id))?.title, "Coffee");
});
