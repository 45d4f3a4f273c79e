// A Redis of our own, on a free loopback port, which saves nothing.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { createClient } from "redis";

const HOST = "127.0.0.1";
const INSTALLED_BY_TESTS = fileURLToPath(new URL("../../.tools/redis/bin", import.meta.url));

async function freePort() {
  const probe = createServer().listen(0, HOST);
  await once(probe, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await once(probe.close(), "close");
  return port;
}

export async function startRedis() {
  const [program, port] = [process.env.REDIS_SERVER ?? "redis-server", await freePort()];
  const server = spawn(program, ["--bind", HOST, "--port", `${port}`, "--save", "", "--dir", tmpdir()], {
    env: { ...process.env, PATH: [process.env.PATH, INSTALLED_BY_TESTS].join(delimiter) },
    stdio: ["ignore", "pipe", "inherit"],
  });
  await once(server, "spawn").catch(() => {
    throw new Error(`${program} is not installed. Install Redis, or set REDIS_SERVER to its full path.`);
  });
  process.once("exit", () => server.kill());

  // Replays empty the server, so they connect only once this one says that it has the port.
  const log = [];
  for await (const line of createInterface(server.stdout)) {
    log.push(line);
    if (!line.includes("Ready to accept connections")) continue;
    server.stdout.resume();
    /** @type {import("redis").RedisClientType} */
    const redis = createClient({ socket: { host: HOST, port, reconnectStrategy: false } });
    await redis.connect();
    const stop = async () => {
      await redis.close();
      server.kill();
      await once(server, "exit");
    };
    return { redis, stop, url: `redis://${HOST}:${port}`, pid: server.pid };
  }
  throw new Error(`${program} did not start: ${log.at(-1) ?? "it said nothing"}`);
}
