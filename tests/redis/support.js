import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { startRedis } from "../../recipes/replay/server.js";
import { projectFile } from "../recipes/support.js";

export const projectPath = (path) => fileURLToPath(projectFile(path));

/** Has `redis` while the file's tests run. */
export function recentServer() {
  const server = {};
  before(async () => {
    Object.assign(server, await startRedis());
    const [delEx] = await server.redis.sendCommand(["COMMAND", "INFO", "DELEX"]);
    assert.ok(delEx, "These tests need Redis 8.4 or later. Set REDIS_SERVER to the full path of one.");
  });
  after(() => server.stop?.());
  return server;
}

/** Gives the results of `check-code`, by trial. */
export function checkCode(program, trials, reference) {
  const command = process.env.CACHE_LESSON ?? projectPath("target/debug/cache-lesson");
  const options = { input: JSON.stringify(trials), encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" };
  return JSON.parse(execFileSync(command, ["check-code", program, "-", "--reference", reference], options)).trials;
}
