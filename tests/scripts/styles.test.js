import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { bundleStyles } from "../../scripts/lib/styles.js";

test("the shipped styles use nothing that Safari 16 lacks", () => {
  assert.match(readFileSync("www/styles/base.css", "utf8"), /light-dark\(/);
  assert.doesNotMatch(String(bundleStyles()), /light-dark\(|&/);
});
