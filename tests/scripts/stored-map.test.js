import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { MARKS, NOTES, StoredMap, fromText, toText } from "../../www/script/stored-map.js";

const merged = (format, mine, theirs, base) => {
  const stored = new StoredMap(format, "unused");
  stored.values.set("a", mine);
  stored.merge(new Map([["a", theirs]]), new Map([["a", base]]));
  return stored.values.get("a");
};

test("marks from two tabs add up", () => assert.equal(merged(MARKS, 1, 2), 3));

test("a note follows the tab that changed it, and keeps both texts when both did", () => {
  assert.equal(merged(NOTES, "old", "", "old"), "");
  assert.equal(merged(NOTES, "new", "old", "old"), "new");
  assert.equal(merged(NOTES, "mine", "theirs", "old"), "mine\n\ntheirs");
});

test("a newer format, or a value of the wrong kind, is not read", () => {
  for (const text of [
    '{"format":2,"marks":{}}',
    '{"format":1,"marks":{"a":256}}',
    '{"format":1,"marks":[1]}',
    '{"format":1}',
  ]) {
    assert.equal(fromText(MARKS, text), undefined, text);
  }
});

for (const release of [1, 2]) {
  test(`the suspend data of release ${release} opens, and its marks are written back`, () => {
    const { suspendData } = JSON.parse(
      readFileSync(new URL(`../cases/release-${release}/stored.json`, import.meta.url)),
    );
    const marks = fromText(MARKS, suspendData);
    assert.deepEqual([marks.get("question-fill"), marks.get("challenge-late-fill") & 8], [1, 8]);
    assert.deepEqual(JSON.parse(toText(MARKS, marks)).marks, JSON.parse(suspendData).marks);
  });
}

test("of two programs, one stays code and the other is kept once as a comment", () => {
  const stored = new StoredMap(NOTES, "unused");
  stored.values.set("own-code/source", "const key = 1;");
  for (let times = 0; times < 2; times++) stored.merge(new Map([["own-code/source", "const key = 2;\nread();\n"]]));
  assert.equal(stored.values.get("own-code/source"), "const key = 1;\n\n// const key = 2;\n// read();");
});
