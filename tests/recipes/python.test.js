import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { ownServer, projectFile, recipeEnv, stoppedRedisUrl } from "./support.js";

const server = ownServer();

test("the Python recipes pass their tests", async (t) => {
  const python = fileURLToPath(projectFile(".tools/python/bin/python"));
  const { status, stdout, stderr, error } = spawnSync(
    python,
    ["-B", "-m", "pytest", "-q", "-p", "no:cacheprovider", "recipes/python", "tests/recipes"],
    {
      cwd: projectFile(""),
      encoding: "utf8",
      env: {
        ...process.env,
        ...recipeEnv(server.url),
        PYTHONPATH: fileURLToPath(projectFile("recipes/python")),
        REDIS_PID: `${server.pid}`,
        STOPPED_REDIS_URL: await stoppedRedisUrl(),
      },
    },
  );
  // A run that was cut short may have left the server frozen.
  process.kill(server.pid, "SIGCONT");
  assert.equal(status, 0, error ? `${error.message}. scripts/test installs Python.` : stdout + stderr);
  t.diagnostic(stdout.trim().split("\n").at(-1));
});
