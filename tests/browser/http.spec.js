import { test as base, expect } from "./support/fixtures.js";
import { choose } from "./support/lab.js";
import { announcer, lessonData, openPiece, press, unfold } from "./support/lesson.js";
import { ELSEWHERE, NOTE, startOrigin } from "./support/origin.js";

const WAIT = 30;

/** Each is its commands, and how its requests end: a status, or "stored" where none leaves the browser. */
const SEQUENCES = {
  "max-age, while fresh": ["fetch, wait, fetch, write, fetch", "200 stored stored"],
  "max-age, expired and unchanged": ["fetch, wait, wait, fetch, fetch", "200 304 stored"],
  "max-age, expired and changed": ["fetch, write, wait, wait, fetch, fetch", "200 200 stored"],
  "no-cache": ["mode no-cache, fetch, fetch, write, fetch, fetch", "200 304 200 304"],
  "no-store": ["mode no-store, fetch, fetch, write, fetch", "200 200 200"],
  "a new Cache-Control on a 304": ["mode no-cache, fetch, mode max-age=60, fetch, fetch", "200 304 stored"],
  "no-store on a 304": ["mode no-cache, fetch, mode no-store, fetch, fetch", "200 304 200"],
  "no-store on a 200": ["mode no-cache, fetch, mode no-store, write, fetch, fetch", "200 200 200"],
  "Vary, with another language": ["fetch, language tr, fetch, fetch, language en, fetch", "200 200 stored 200"],
  "Vary, with another cookie": ["role editor, fetch, role public, fetch", "200 200"],
  "no Vary": ["vary off, role editor, fetch, language tr, fetch, role public, fetch", "200 stored stored"],
  "Vary added by a 304": ["vary off, fetch, vary on, wait, wait, fetch, language tr, fetch", "200 304 200"],
  "Vary left out of a 304": ["fetch, vary off, wait, wait, fetch, language tr, fetch", "200 304 200"],
  "going private, while fresh": ["fetch, private, fetch", "200 stored"],
  "going private, once expired": ["fetch, private, wait, wait, fetch, fetch", "200 403 403"],
  "a 403 for another variant": ["private, role editor, fetch, role public, fetch, role editor, fetch", "200 403 200"],
  "a POST to the same URL": ["fetch, post, fetch", "200 204 200"],
  "a POST from a denied reader": ["fetch, private, post, post-elsewhere, fetch", "200 403 403 stored"],
  "a POST to another URL": ["fetch, post-elsewhere, fetch", "200 204 stored"],
};

const REQUESTS = { fetch: ["GET", NOTE], post: ["POST", NOTE], "post-elsewhere": ["POST", ELSEWHERE] };
const BUTTONS = {
  fetch: "Fetch",
  wait: `Wait ${WAIT} s`,
  write: "Rename elsewhere",
  post: "Rename from here",
  "post-elsewhere": "Rename via another URL",
  private: "Make private",
};
const MENUS = {
  mode: (value) => ["Cache-Control", value],
  vary: (value) => ["Vary", value === "on" ? "by language and cookie" : "not sent"],
  language: (value) => ["Accept-Language", value],
  role: (value) => ["Cookie", `role=${value}`],
};

const test = base.extend({
  http: async ({ page }, use) => use(await openPiece(page, "http")),
  say: async ({ http }, use) => use((await lessonData(http.page())).say),

  origin: async ({ say }, use) => {
    const origin = await startOrigin(["Tea note", ...say("sample.titles").split(", ")]);
    await use(origin);
    await origin.close();
  },

  // It has a context of its own, so its cache starts empty and its 403s are no error of the lesson's.
  visitor: async ({ browser, origin }, use) => {
    const visitor = await browser.newPage();
    await visitor.goto(origin.url);
    await use(visitor);
    await visitor.close();
  },
});

/** What is compared of a request and its response. */
function exchange({ request, response }) {
  const header = ({ headers }, name) => headers[name] ?? headers[name.toLowerCase()];
  const pick = (message, ...names) => Object.fromEntries(names.map((name) => [name, header(message, name)]));
  return {
    line: request.line,
    ...pick(request, "Accept-Language", "Cookie", "If-None-Match"),
    status: response.status,
    ...pick(response, "Cache-Control", "ETag", "Vary"),
    body: response.body,
  };
}

/** Tags are opaque, so each becomes the order of its first appearance. */
function withNumberedTags(steps) {
  const tags = new Map();
  const number = (tag) => tags.get(tag) ?? tags.set(tag, `tag ${tags.size + 1}`).get(tag);
  return JSON.parse(JSON.stringify(steps), (_, value) => (String(value).startsWith('W/"') ? number(value) : value));
}

async function shownMessage(http, view) {
  const [text] = await http.locator(`[data-view=${view}] pre`).allTextContents();
  if (!text) return undefined;
  const [head, body] = text.split("\n\n");
  const [line, ...headers] = head.split("\n");
  return { line, status: parseInt(line), headers: Object.fromEntries(headers.map((each) => each.split(": "))), body };
}

async function playInConsole(http, commands) {
  const steps = [];
  for (const [name, value] of commands) {
    await (value ? choose(http, ...MENUS[name](value)) : press(http, BUTTONS[name]));
    if (!(name in REQUESTS)) continue;
    const [request, response] = [await shownMessage(http, "request"), await shownMessage(http, "response")];
    const [screen = ""] = await http.locator("[data-view=browser] pre").allTextContents();
    steps.push({ name, sent: request ? [exchange({ request, response })] : [], screen });
  }
  return withNumberedTags(steps);
}

/** Runs in the visitor's page. */
async function send({ method, url, language, role }) {
  document.cookie = `role=${role}`;
  return (await fetch(url, { method, headers: { "Accept-Language": language } })).text();
}

/**
 * The Age header for a response that these commands follow. No clock of a test's ages Chromium's cache,
 * so the waits before the next fetch are counted in advance.
 */
function ageBefore(commands) {
  const names = commands.map(([name]) => name);
  const waits = names.slice(0, names.indexOf("fetch")).filter((name) => name === "wait").length;
  return WAIT * waits;
}

async function playInChromium(visitor, origin, commands) {
  const reader = { language: "en", role: "public" };
  const steps = [];
  let screen = "";
  const others = {
    mode: (value) => (origin.cacheControl = value),
    vary: (value) => (origin.vary = value === "on"),
    language: (value) => (reader.language = value),
    role: (value) => (reader.role = value),
    write: origin.rename,
    private: origin.makePrivate,
    wait: () => {},
  };
  for (const [index, [name, value]] of commands.entries()) {
    if (name in others) {
      others[name](value);
      continue;
    }
    const [method, url] = REQUESTS[name];
    origin.age = ageBefore(commands.slice(index + 1));
    const text = await visitor.evaluate(send, { method, url, ...reader });
    if (name === "fetch") screen = text;
    steps.push({ name, sent: origin.log.splice(0).map(exchange), screen });
  }
  return withNumberedTags(steps);
}

for (const [name, [script, endings]] of Object.entries(SEQUENCES)) {
  test(`the console agrees with Chromium's own cache: ${name}`, async ({ http, visitor, origin }) => {
    const commands = script.split(", ").map((command) => command.split(" "));
    const real = await playInChromium(visitor, origin, commands);
    expect(real.map(({ sent }) => sent[0]?.status ?? "stored").join(" "), "what Chromium did").toBe(endings);
    expect(await playInConsole(http, commands)).toEqual(real);
  });
}

test("the console shows database 2, entry 2, screen 1, and Reset starts again", async ({ page, http, say }) => {
  await press(http, "Fetch", "Rename elsewhere", "Fetch");
  const layers = ["Database v2.", "Entry v2.", "Screen v1 stale."];
  await expect(http.locator(".layers p")).toHaveText(layers);
  await expect(announcer(page)).toHaveText([say("http.says.fresh"), ...layers].join(" "));
  const log = await unfold(http, "Everything so far");
  await expect(log.locator("tbody tr")).toContainText(
    ["fetched", "changed-elsewhere", "fresh"].map((verdict) => say(`http.says.${verdict}`)),
  );
  await press(http, "Reset");
  await expect(log.locator("tbody tr")).toHaveCount(0);
  await expect(http).toContainText(say("http.none-stored"));
});

test("a 304 that may not be stored does not claim a new age", async ({ http, say }) => {
  await choose(http, "Cache-Control", "no-cache");
  await press(http, "Fetch");
  await choose(http, "Cache-Control", "no-store");
  await press(http, "Fetch");
  await expect(http).toContainText("Nothing stored");
  await expect(http.locator(".heading")).toHaveText(say("http.says.not-modified-unstored"));
});
