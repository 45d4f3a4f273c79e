// npm install redis node-sqlite3-wasm, and put "type": "module" in package.json.
import { createClient } from "redis";
import { cacheAside } from "./cache-aside.js";
import { openSource } from "./source.js";

/** @type {import("redis").RedisClientType} */
const redis = createClient({
  url: process.env.REDIS_URL,
  // Otherwise commands wait while Redis is down, and nothing falls back.
  disableOfflineQueue: true,
});
await redis.on("error", console.error).connect();

const notes = cacheAside({ redis, source: openSource(":memory:") });
await notes.write("tea", "Tea note");
console.log(await notes.read("tea"));
await redis.close();
