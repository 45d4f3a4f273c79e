import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, before } from "node:test";
import { promisify } from "node:util";
import { startPlayer } from "../../recipes/replay/player.js";
import { startRedis } from "../../recipes/replay/server.js";

export const projectFile = (path) => new URL(`../../${path}`, import.meta.url);
export const readJson = (path) => JSON.parse(readFileSync(projectFile(path), "utf8"));

/** Has `redis` while the file's tests run. */
export function ownServer() {
  const server = {};
  before(async () => Object.assign(server, await startRedis()));
  after(() => server.stop());
  return server;
}

export const RECIPES = ["cache-aside", "generation", "single-flight", "version-guard", "lease"];

/** The timeout is long, so that a busy machine does not look like an outage. */
export const recipeEnv = (url) => ({ REDIS_URL: url, REDIS_TIMEOUT_MS: "60000" });

/** Runs Node in `recipes/`, as a program of its own and not a part of this test run. */
export const runNode = (values, url, env) =>
  promisify(execFile)(process.execPath, values, {
    cwd: projectFile("recipes/"),
    env: { ...process.env, NODE_TEST_CONTEXT: undefined, ...recipeEnv(url), ...env },
  });

export async function stoppedRedisUrl() {
  const { url, stop } = await startRedis();
  await stop();
  return url;
}

/** Picks an item of a list, the same way for each seed. */
export function picker(seed) {
  seed *= 7919;
  return (list) => list[Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * list.length)];
}

/**
 * Plays moves that are picked from what the real requests can do, with no word from the model.
 * `others` lists the other actions on offer, and `watch` sees each action once it is played.
 */
export async function playAtRandom(redis, policy, pick, { others, build, watch = () => {} }) {
  const [player, actions] = [await startPlayer(redis, { policy }, build), []];
  while (actions.length < 40) {
    const steps = [...player.requests].filter(([, request]) => request.next).map(([who]) => ({ do: "step", who }));
    const begun = [
      { do: "read", slow: true },
      { do: "read", slow: true },
      { do: "write", slow: true, title: `T${actions.length}` },
    ];
    const action = pick(
      pick([steps, steps, steps, steps, steps, begun, begun, others(player)].filter((moves) => moves.length > 0)),
    );
    actions.push(action);
    await player.act(action);
    watch(player);
  }
  return { scenario: { policy, actions }, real: await player.end() };
}
