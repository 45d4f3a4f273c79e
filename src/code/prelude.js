// The world that a learner's program sees inside the interpreter. It does no work of its own:
// each call is written to an outbox, and src/code/interpreter.rs later brings the reply.

const { parse, stringify } = JSON;
const MOST_ITEMS = 1_000_000;
const FIXED_TIME = Date.UTC(2026, 0, 1);

/** @type {object[]} */
let outbox = [];
/** @type {Map<number, { resolve: (value: any) => void, reject: (error: Error) => void, line: number }>} */
const waiting = new Map();
/** @type {Map<unknown, unknown>} Rejected promises that nothing has handled yet, each with its reason. */
const unhandled = new Map();
/** @type {WeakMap<object, number>} An error from a call belongs to the line that made the call. */
const errorLines = new WeakMap();
let [callCount, requestCount, randomState] = [0, 0, 0];

/** @param {any} error */
const lineOf = (error) => errorLines.get(error) ?? Number(/program\.js:(\d+)/.exec(error?.stack)?.[1] ?? 0);

/** @param {any} error */
const describe = (error) => ({
  name: error instanceof Error ? String(error.name) : "Error",
  message: String(error instanceof Error ? error.message : error),
  line: lineOf(error),
});

/** @type {(kind: string, name: string) => never} It stops the check, even if the program catches the error. */
const refuse = (kind, name) => {
  const error = new Error(`${name} is not supported`);
  outbox.push({ unsupported: { kind, name, line: lineOf(error) } });
  throw error;
};

/** @type {(operation: object, resolve: (value: any) => void, reject: (error: Error) => void) => number} */
const post = (operation, resolve, reject) => {
  const [id, line] = [++callCount, lineOf(new Error())];
  // The copy keeps later changes to the arguments out of the call.
  outbox.push({ call: { id, line, operation: parse(stringify(operation)) } });
  waiting.set(id, { resolve, reject, line });
  return id;
};

/** @param {object} operation */
const send = (operation) => new Promise((resolve, reject) => void post(operation, resolve, reject));

/** @param {unknown} value */
const text = (value) => {
  if (typeof value === "string") return value.toWellFormed();
  throw new TypeError(`Redis takes keys and values as strings, but got ${value === null ? "null" : typeof value}`);
};

/** @param {unknown} keys */
const texts = (keys) => (Array.isArray(keys) ? keys : [keys]).map(text);

/** @type {(command: string, options: any, allowed: string[]) => any} */
const checked = (command, options, allowed) => {
  if (options === undefined || options === null) return {};
  if (typeof options !== "object") refuse("positional", `redis.${command}(…, ${stringify(options)})`);
  const unknown = Object.keys(options).find((name) => !allowed.includes(name));
  if (unknown) refuse(unknown === "IFEQ" ? "comparison" : "option", `redis.${command}(…, { ${unknown} })`);
  return options;
};

/** @param {any} options These follow node-redis, which takes the first option of each group that it finds. */
const lifetimeIn = ({ expiration, EX, PX, KEEPTTL }) => {
  const type = expiration?.type ?? expiration;
  if (type === "KEEPTTL" || (!expiration && EX === undefined && PX === undefined && KEEPTTL)) return "keep";
  if (!expiration)
    return EX === undefined && PX === undefined
      ? "none"
      : EX === undefined
        ? { PX: PX.toString() }
        : { EX: EX.toString() };
  const { value } = checked("set", expiration, ["type", "value"]);
  if (type !== "EX" && type !== "PX") refuse("option", `redis.set(…, { expiration: ${stringify(expiration)} })`);
  return value === undefined ? "none" : { [type]: value.toString() };
};

/** @type {(command: string, options: any) => string | object} */
const conditionIn = (command, { condition, matchValue, NX, XX }) => {
  if (condition === "IFEQ" && command === "set" && matchValue === undefined) throw new Error("ERR syntax error");
  if (condition === "IFEQ") return { equals: text(matchValue) };
  if (matchValue !== undefined && !condition) refuse("comparison", `redis.${command}(…, { matchValue })`);
  const name = condition || (NX && "NX") || (XX && "XX");
  if (!name) return "always";
  if (command === "set" && matchValue === undefined && (name === "NX" || name === "XX"))
    return name === "NX" ? "absent" : "present";
  return refuse("option", `redis.${command}(…, { condition: ${stringify(name)} })`);
};

const SET_OPTIONS = ["EX", "PX", "KEEPTTL", "NX", "XX", "expiration", "condition", "matchValue"];

/** @type {Record<string, (...args: any[]) => object>} Each takes exactly the arguments that it names. */
const COMMANDS = {
  get: (key) => ({ get: text(key) }),
  mGet: (keys) => ({ mGet: Array.isArray(keys) ? texts(keys) : refuse("argument", "redis.mGet(key)") }),
  exists: (keys) => ({ exists: texts(keys) }),
  del: (keys) => ({ del: texts(keys) }),
  incr: (key) => ({ incr: text(key) }),
  expire: (key, seconds) => ({ expire: { key: text(key), seconds: seconds.toString() } }),
  delEx(key, options) {
    const condition = conditionIn("delEx", checked("delEx", options, ["condition", "matchValue"]));
    if (options && condition === "always") refuse("comparison", "redis.delEx(…, {})");
    return { delEx: { key: text(key), condition } };
  },
  setEx: (key, seconds, value) => ({
    set: { key: text(key), value: text(value), lifetime: { EX: seconds.toString() }, condition: "always" },
  }),
  set(key, value, options) {
    const given = checked("set", options, SET_OPTIONS);
    const [lifetime, condition] = [lifetimeIn(given), conditionIn("set", given)];
    return {
      set: { key: text(key), value: typeof value === "number" ? String(value) : text(value), lifetime, condition },
    };
  },
};

/** @param {unknown} id */
const rowId = (id) => {
  if (typeof id === "string" || Number.isFinite(id)) return id;
  throw new TypeError(`A row's id must be a string or a number, but it is ${stringify(id)}`);
};

/** @param {unknown} fields */
const record = (fields) => {
  if (typeof fields === "object" && fields !== null && !Array.isArray(fields)) return fields;
  throw new TypeError(`The database takes fields as an object, but got ${stringify(fields)}`);
};

/** @type {Record<string, (...args: any[]) => object>} */
const QUERIES = {
  get: (id) => ({ get: rowId(id) }),
  // A field that is undefined would vanish from the JSON, and then every row would match.
  find: (where) => ({
    find: Object.fromEntries(Object.entries(record(where ?? {})).map(([name, value]) => [name, value ?? null])),
  }),
  save: (id, changes) => ({ save: [rowId(id), record(changes)] }),
  remove: (id) => ({ remove: rowId(id) }),
};

/** @param {string | symbol} name The language itself looks these up, for example in `await`. */
const isProbe = (name) => typeof name === "symbol" || name === "then" || name === "toJSON";

/** @type {(prefix: string, kind: string, methods: typeof COMMANDS, wrap: (call: object) => object) => object} */
const client = (prefix, kind, methods, wrap) =>
  new Proxy(() => {}, {
    apply: () => refuse(kind, prefix),
    get(_, name) {
      if (isProbe(name)) return undefined;
      const [method, fullName] = [Object.hasOwn(methods, name) && methods[String(name)], `${prefix}.${String(name)}`];
      if (!method)
        return client(fullName, /^(eval|multi|watch|fCall|script)/i.test(String(name)) ? "script" : kind, {}, wrap);
      return (/** @type {unknown[]} */ ...args) => {
        // node-redis ignores what it does not expect, such as the "EX", 300 of other clients.
        const isTooMany = args.slice(method.length).some((extra) => extra !== undefined);
        if (isTooMany)
          refuse(
            name === "set" ? "positional" : kind === "query" ? kind : "argument",
            `${fullName}(…, ${stringify(args[method.length - Number(name === "set")])})`,
          );
        try {
          return send(wrap(method(...args)));
        } catch (error) {
          return Promise.reject(error);
        }
      };
    },
  });

/** This is Mulberry32, which gives the same values in every replay. */
const random = () => {
  randomState = (randomState + 0x6d2b79f5) | 0;
  let mixed = Math.imul(randomState ^ (randomState >>> 15), 1 | randomState);
  mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
  return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
};

const now = () => {
  outbox.push({ readClock: null });
  return FIXED_TIME;
};

/** @param {unknown[]} values */
const log = (...values) => {
  const shown = values.map((value) =>
    typeof value === "object" && !(value instanceof Error) ? stringify(value) : String(value),
  );
  outbox.push({ log: shown.join(" ").slice(0, 200) });
};

// QuickJS cannot be interrupted inside these, and a list can claim to be far longer than memory allows.
for (const name of [
  "concat",
  "copyWithin",
  "flat",
  "flatMap",
  "join",
  "reverse",
  "shift",
  "slice",
  "sort",
  "splice",
  "unshift",
]) {
  const methods = /** @type {any} */ (Array.prototype);
  const method = methods[name];
  methods[name] = function (/** @type {any[]} */ ...args) {
    if (this.length > MOST_ITEMS || (name === "concat" && args.some((list) => list?.length > MOST_ITEMS)))
      throw new RangeError("list too long");
    return method.apply(this, args);
  };
}

Math.random = random;
Date.now = now;
Object.assign(globalThis, {
  redis: client("redis", "command", COMMANDS, (command) => ({ redis: command })),
  db: new Proxy(
    {},
    {
      get: (_, table) =>
        isProbe(table)
          ? undefined
          : client(`db.${String(table)}`, "query", QUERIES, (query) => ({ db: { table, query } })),
    },
  ),
  sleep: () => new Promise((resolve, reject) => void post({ wait: null }, () => resolve(undefined), reject)),
  /** @type {(callback: Function, milliseconds?: number, ...args: unknown[]) => number} */
  setTimeout: (callback, _, ...args) =>
    post(
      { wait: null },
      async () => void callback(...args),
      () => {},
    ),
  clearTimeout: (/** @type {number} */ id) => void (waiting.delete(id) && outbox.push({ cancel: id })),
  crypto: {
    randomUUID: () =>
      "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => Math.floor(random() * 16).toString(16)),
  },
  console: { log, info: log, warn: log, error: log, debug: log },
  Date: new Proxy(Date, {
    construct: (target, args, made) => Reflect.construct(target, args.length > 0 ? args : [now()], made),
    apply: (target) => new target(now()).toString(),
  }),
});

const globalEval = eval;

/** These are for the interpreter. */
const host = {
  seed: (/** @type {number} */ seed) => void (randomState = Math.imul(seed, 0x9e3779b1)),

  /** @param {string} json */
  receive(json) {
    const { begin, reply } = parse(json);
    if (begin) {
      // A `const` function is not a property of the global object, so its name has to be evaluated.
      if (globalEval(`try { typeof ${begin.call} } catch {}`) !== "function")
        return void outbox.push({ missing: begin.call });
      const [request, call] = [requestCount++, globalEval(`(args) => ${begin.call}(...args)`)];
      (async () => stringify(await call(begin.args)) ?? "null")().then(
        (answer) => outbox.push({ end: { request, outcome: { returned: parse(answer) } } }),
        (error) => outbox.push({ end: { request, outcome: { threw: describe(error) } } }),
      );
      return;
    }
    const [id, { Ok: value, Err: message }] = reply;
    const { resolve, reject, line } = waiting.get(id) ?? {};
    waiting.delete(id);
    if (message === undefined) return resolve?.(value);
    const error = new Error(message);
    errorLines.set(error, line ?? 0);
    reject?.(error);
  },

  /** @type {(promise: unknown, reason: unknown, isHandled: boolean) => void} */
  rejected: (promise, reason, isHandled) =>
    void (isHandled ? unhandled.delete(promise) : unhandled.set(promise, reason)),

  describe: (/** @type {unknown} */ error) => stringify(describe(error)),

  /** Gives all that the program has done since the last time. */
  drain() {
    const done = [...outbox, ...[...unhandled.values()].map((reason) => ({ unhandled: describe(reason) }))];
    outbox = [];
    unhandled.clear();
    // Rust's strings cannot hold half of an emoji, which JSON writes as an escape.
    return stringify(done).replace(/\\(?:\\|(ud[89a-f]..))/g, (escape, half) => (half ? "\ufffd" : escape));
  },
};
Object.defineProperty(globalThis, "__host", { value: Object.freeze(host) });

export {};
