// Runs a program on Node against a real Redis. Each call's effect, and then its reply, waits until a test allows it.
import { setImmediate as settled } from "node:timers/promises";
import { createContext, runInContext } from "node:vm";

/** It also brings a value out of the program's realm, and makes `undefined` null, as the checker does. */
const copy = (value) => JSON.parse(JSON.stringify(value) ?? "null");

const QUERIES = {
  get: (rows, id) => rows.find((row) => row.id === id),
  find: (rows, where = {}) =>
    rows
      .filter((row) => Object.entries(where).every(([name, value]) => row[name] === value))
      .sort((one, other) => (one.id < other.id ? -1 : 1)),
  save(rows, id, changes) {
    const row = QUERIES.get(rows, id) ?? rows[rows.push({ id }) - 1];
    return Object.assign(row, changes, { version: (row.version ?? 0) + 1 });
  },
  remove: (rows, id) => (QUERIES.get(rows, id) ? rows.splice(rows.indexOf(QUERIES.get(rows, id)), 1)[0] : null),
};

const byName = (make) => new Proxy({}, { get: (_, name) => make(name) });

export class Player {
  /** The calls whose replies have not arrived, oldest first. */
  calls = [];
  /** Every state that the tables have had. */
  past;
  /** By index, each request that has begun. */
  runs = [];
  loads = 0;
  unhandled = [];
  #copies = new Map();
  #owner;
  #ended = [];

  static async start(redis, source, tables, requests) {
    await redis.flushAll();
    return Object.assign(new Player(), { redis, source, requests, past: [copy(tables)] });
  }

  #newCopy() {
    let count = 0;
    const send = (target, act) =>
      new Promise((resolve, reject) => {
        const line = Number(/program\.js:(\d+)/.exec(new Error().stack)[1]);
        const call = { request: this.#owner, id: ++count, line, target, act, resolve, reject };
        this.calls.push(target === "wait" ? { ...call, reply: { Ok: null } } : call);
      });
    const redis = byName(
      (name) =>
        (...args) =>
          send("redis", () => this.redis[name](...args)),
    );
    const db = byName((table) =>
      byName(
        (name) =>
          (...args) =>
            send("db", (run) => this.#query(run, table, name, args)),
      ),
    );
    const sleep = () => send("wait");
    const setTimeout = (callback) => void sleep().then(() => void callback());
    const context = createContext({ redis, db, sleep, setTimeout, crypto });
    runInContext(this.source, context, "program.js");
    return context;
  }

  #query(run, table, name, args) {
    const tables = copy(this.past.at(-1));
    const result = QUERIES[name]((tables[table] ??= []), ...args);
    if (name === "get" || name === "find") this.loads++;
    else run.wrote = this.past.push(tables) - 1;
    return result;
  }

  /** Lets the program run until it waits again, and gives what ended meanwhile. */
  async #resume(request, act) {
    // The test runner's own listener would fail the test.
    const [listeners, reasons] = [process.listeners("unhandledRejection"), []];
    process.removeAllListeners("unhandledRejection").on("unhandledRejection", (reason) => reasons.push(reason.message));
    try {
      this.#owner = request;
      act();
      await settled();
    } finally {
      process.removeAllListeners("unhandledRejection");
      listeners.forEach((listener) => process.on("unhandledRejection", listener));
    }
    this.unhandled.push(...reasons);
    return { ended: this.#ended.splice(0), unhandled: reasons[0] };
  }

  begin(index) {
    const { call, args, server } = this.requests[index];
    if (!this.#copies.has(server ?? index)) this.#copies.set(server ?? index, this.#newCopy());
    const returned = this.runs.filter((run) => run.outcome && "returned" in run.outcome);
    // A read may show nothing older than the last write that has returned.
    const run = (this.runs[index] = { oldest: Math.max(0, ...returned.map(({ wrote = 0 }) => wrote)) });
    const end = (outcome) => {
      Object.assign(run, { outcome, newest: this.past.length - 1 });
      this.#ended.push([index, outcome]);
    };
    return this.#resume(index, () =>
      (async () => runInContext(call, this.#copies.get(server ?? index))(...copy(args)))().then(
        (answer) => end({ returned: copy(answer) }),
        (error) => end({ threw: error.message }),
      ),
    );
  }

  async takeEffect(call) {
    try {
      call.reply = { Ok: copy(await call.act(this.runs[call.request])) };
    } catch (error) {
      call.reply = { Err: error.message };
    }
  }

  fail(call, message) {
    Object.assign(call, { reply: { Err: message }, isDbError: call.target === "db" });
  }

  deliver(call) {
    this.calls.splice(this.calls.indexOf(call), 1);
    if (call.isDbError) this.runs.filter((run) => !run.outcome).forEach((run) => (run.sawDbError = true));
    const { Ok: value, Err: message } = call.reply;
    return this.#resume(call.request, () => (message ? call.reject(new Error(message)) : call.resolve(copy(value))));
  }

  /** Makes the call's next move. */
  advance(call) {
    return call.reply ? this.deliver(call) : this.takeEffect(call);
  }

  async finishCalls() {
    while (this.calls.length > 0) await this.advance(this.calls[0]);
  }
}
