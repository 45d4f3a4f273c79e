import { createClient } from "redis";

const TIMEOUT_MS = Number(process.env.REDIS_TIMEOUT_MS ?? 500);

// The client's own timeout covers only unsent commands, so a frozen Redis needs this timer.
/** @type {(reply: Promise<unknown>) => Promise<unknown>} */
const inTime = (reply) =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`Redis did not answer in ${TIMEOUT_MS} ms.`)), TIMEOUT_MS);
    reply.then(resolve, reject).finally(() => clearTimeout(timer));
  });

/** @param {string | undefined} url */
export async function connect(url) {
  // Commands fail at once while Redis is down, and cannot pile up while it is frozen.
  const client = createClient({ url, disableOfflineQueue: true, commandsQueueMaxLength: 10_000 });
  client.on("error", console.error);
  // The app starts without Redis, and the client keeps trying.
  await inTime(client.connect()).catch(console.error);

  return new Proxy(client, {
    get(target, name) {
      const member = Reflect.get(target, name);
      if (typeof member !== "function") return member;
      /** @param {unknown[]} values */
      return (...values) => {
        const reply = member.apply(target, values);
        return reply instanceof Promise ? inTime(reply) : reply;
      };
    },
  });
}
