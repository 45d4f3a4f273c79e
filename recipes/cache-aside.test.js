import assert from "node:assert/strict";
import { after, test } from "node:test";
import { getNote, saveNote } from "./cache-aside.js";
import { db, redis } from "./setup.js";

after(() => redis.destroy());

test("the TTL bounds a late fill", async (t) => {
  const id = crypto.randomUUID();
  const old = await saveNote(id, { title: "Tea" });
  // The write lands after the load and before the store.
  const slowLoad = () => saveNote(id, { title: "Coffee" }).then(() => old);
  t.mock.method(db.notes, "get", slowLoad, { times: 1 });
  await getNote(id);
  assert.equal((await getNote(id))?.title, "Tea");
  const ttl = await redis.ttl(`note:${id}`);
  assert.ok(ttl > 0 && ttl <= 330);
});
