import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { projectFile, readJson } from "./support.js";

const folder = mkdtempSync(join(tmpdir(), "cache-lesson-"));
after(() => rmSync(folder, { recursive: true }));
const lateFill = JSON.stringify(readJson("www/lesson/runs/late-fill-unguarded.json"));

function replay(content, env = {}) {
  const file = join(folder, "run.json");
  writeFileSync(file, content);
  return spawnSync(process.execPath, [fileURLToPath(projectFile("recipes/replay.js")), file], {
    env: { ...process.env, ...env },
    encoding: "utf8",
  });
}

test("it prints each read beside the model's, however the file was saved", () => {
  for (const content of [lateFill, `\ufeff${lateFill}\r\n`, Buffer.from(`\ufeff${lateFill}`, "utf16le")]) {
    const { status, stdout, stderr } = replay(content);
    assert.equal(status, 0, stderr);
    assert.match(stdout, /r2 +"Tea note" v1 +"Tea note" v1\n[^]*agrees/);
  }
});

test("it says why it cannot play, and exits 2", () => {
  for (const [content, env, reason] of [
    [lateFill, { REDIS_SERVER: join(folder, "redis-server") }, /redis-server is not installed/],
    [
      '{"policy":{"events":"evict-always"},"actions":[{"do":"visibility","to":"private"}]}',
      {},
      /events: evict-always; the action visibility/,
    ],
    ['{"actions":[{"do":"step","who":"r1"}]}', {}, /r1/],
    ["hello", {}, /plain text/],
  ]) {
    const { status, stdout, stderr } = replay(content, env);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, reason);
  }
});
