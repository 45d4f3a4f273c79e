// The page's speed in Chromium. Run scripts/bench, which builds it first.
import { chromium } from "@playwright/test";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { launchOptions } from "../tests/browser/support/browsers.js";
import { serve } from "../tests/browser/support/server.js";

const ROUNDS = 5;
const CPU_SLOWDOWN = 4;
const LINK = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 };
const PHONE = { width: 390, height: 844 };

const gzipped = mkdtempSync(join(tmpdir(), "cache-lesson-"));
for (const name of readdirSync("dist", { recursive: true })) {
  if (statSync(join("dist", name)).isDirectory()) mkdirSync(join(gzipped, name), { recursive: true });
  else writeFileSync(join(gzipped, name), gzipSync(readFileSync(join("dist", name)), { level: 9 }));
}
const site = await serve(gzipped, { headers: { "Content-Encoding": "gzip" } });
const browser = await chromium.launch(launchOptions());

const median = (values) => values.toSorted((one, other) => one - other)[Math.floor(values.length / 2)];

/** Runs in the page. `paintAfter` gives the milliseconds from an act until the next frame is drawn. */
function installStopwatch() {
  window.paintAfter = async (act) => {
    const began = performance.now();
    act();
    await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
    return performance.now() - began;
  };
  window.shifted = 0;
  new PerformanceObserver((list) => list.getEntries().forEach((shift) => (window.shifted += shift.value))).observe({
    type: "layout-shift",
  });
}

/** Prints the median of each figure that `measure` gives, on a fresh page with a cold cache each time. */
async function report(title, { slowdown = CPU_SLOWDOWN, link, viewport = PHONE }, measure) {
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const page = await browser.newPage({ viewport });
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
    await devtools.send("Network.enable");
    if (link) await devtools.send("Network.emulateNetworkConditions", link);
    await page.addInitScript(installStopwatch);
    rounds.push(await measure(page));
    await page.context().close();
  }
  const figures = Object.keys(rounds[0]).map((name) => {
    const value = median(rounds.map((round) => round[name]));
    return `${name} ${value < 1 ? value.toFixed(3) : Math.round(value)}`;
  });
  console.log(`${title}: ${figures.join("; ")}`);
}

async function open(page, fragment) {
  await page.goto(site.url + fragment);
  await page.waitForFunction(() => window.cacheLesson);
}

/** A first visit to an address, until pressing this control puts a step or a run in the address. */
const firstVisit = (address, control) => async (page) => {
  await page.addInitScript((control) => {
    // A press before the script has come does nothing, so it is repeated until one is answered.
    window.responded = (async () => {
      let shift;
      while (!location.hash.includes("/")) {
        shift = window.shifted;
        await window.paintAfter(() => document.querySelector(control)?.click());
      }
      return { at: performance.now(), shift, beforeWasm: Number(!window.cacheLesson) };
    })();
  }, control);
  await page.goto(site.url + address);
  await page.waitForFunction(() => window.cacheLesson);
  return page.evaluate(async () => {
    const liveAt = performance.now();
    const { at, shift, beforeWasm } = await window.responded;
    const bytesBy = (time) =>
      performance.getEntries().reduce((sum, entry) => sum + (entry.responseEnd < time ? entry.encodedBodySize : 0), 0);
    return {
      "first paint (ms)": performance.getEntriesByName("first-contentful-paint")[0].startTime,
      "responds (ms)": at,
      "before the wasm": beforeWasm,
      "layout shift": shift,
      "gzipped bytes until then": bytesBy(at),
      "wasm takes over (ms)": liveAt,
      "gzipped bytes in all": bytesBy(Infinity),
    };
  });
};

const pieceIds = (page, kind) =>
  page.evaluate(
    (kind) =>
      JSON.parse(document.querySelector("#outline").textContent)
        .pieces.filter((piece) => !kind || piece.kind === kind)
        .map(({ id }) => id),
    kind,
  );

async function goTo(page, id) {
  await page.evaluate((id) => (location.hash = id), id);
  await page.waitForFunction((id) => document.querySelector(`#${id}:focus:not(:has(> .slot:not([data-live])))`), id);
}

async function elementsAfterEveryPiece(page) {
  await open(page, "");
  const counts = [];
  for (const id of [...(await pieceIds(page)), "late-fill"]) {
    await goTo(page, id);
    counts.push(await page.evaluate(() => document.querySelectorAll("*").length));
  }
  return { "most elements at one time": Math.max(...counts), "elements back in chapter 2": counts.at(-1) };
}

const labAction = (rows) => async (page) => {
  await open(page, "#lab");
  // Under this design a read takes six rows, so that even the longer run fits in a link, and both encode one.
  const policy = { hit: "compare-version", loadVersion: "after-data" };
  const scenario = {
    policy,
    actions: [{ do: "outage", of: "cache" }, ...Array(Math.ceil(rows / 6)).fill({ do: "read" })],
  };
  const lab = page.locator("#lab");
  await lab.getByText("Share, save or load this run").click();
  await lab.getByLabel("Or paste a scenario").fill(JSON.stringify(scenario));
  await lab.getByRole("button", { name: "Load", exact: true }).click();
  await lab.getByText("Share, save or load this run").click();
  const times = [];
  for (const name of ["Read", "Write", "Read", "Write", "Read", "Write", "Read"]) {
    const button = lab.getByRole("button", { name, exact: true });
    await button.scrollIntoViewIfNeeded();
    await page.waitForFunction(() => document.getAnimations().length === 0);
    times.push(await button.evaluate((element) => window.paintAfter(() => element.click())));
  }
  if (!page.url().includes("#lab/1/")) throw new Error("The run has no link.");
  const played = await page.evaluate((scenario) => window.cacheLesson.play(scenario).ledger.length, scenario);
  return { rows: played, "paints (ms)": median(times) };
};

async function slowestVerdict(page) {
  await open(page, "");
  const times = [];
  for (const id of await pieceIds(page, "challenge")) {
    await goTo(page, id);
    const challenge = page.locator(`#${id}`);
    await challenge.locator("[data-pick=fix]").click();
    const timeEveryDesign = async (panel) => {
      const menus = [...panel.querySelectorAll("select")];
      const designs = menus.reduce(
        (all, menu) => all.flatMap((each) => [...menu.options].map(({ index }) => [...each, index])),
        [[]],
      );
      const times = [];
      for (const design of designs) {
        await window.paintAfter(() =>
          menus.forEach((menu, at) =>
            Object.assign(menu, { selectedIndex: design[at] }).dispatchEvent(new Event("change", { bubbles: true })),
          ),
        );
        times.push(await window.paintAfter(() => panel.querySelector(".controls .primary").click()));
        if (!panel.querySelector(".verdicts")) throw new Error("No verdict appeared.");
      }
      return times;
    };
    times.push(...(await challenge.locator(".fixing").evaluate(timeEveryDesign)));
  }
  return { designs: times.length, "typical (ms)": median(times), "slowest (ms)": Math.max(...times) };
}

/** Every edit of every exercise, from the press until the verdict is painted. */
async function exerciseVerdicts(page) {
  await open(page, "");
  await page.evaluate(() => window.cacheLesson.checkCode({ source: "", trials: { empty: {} } }));
  const times = [];
  for (const id of await pieceIds(page, "exercise")) {
    await goTo(page, id);
    const timeEveryEdit = async (piece) => {
      await window.paintAfter(() => piece.querySelector(".coding summary")?.click());
      await window.paintAfter(() => {});
      const times = [];
      for (let index = 0; index < piece.querySelectorAll(".edits [aria-pressed]").length; index++) {
        await window.paintAfter(() => piece.querySelector(`.edits [data-pick="${index}"]`).click());
        const began = performance.now();
        await window.paintAfter(() => piece.querySelector(".actions .primary").click());
        while (piece.querySelector(".searching").textContent) await window.paintAfter(() => {});
        times.push(performance.now() - began);
      }
      return times;
    };
    times.push(...(await page.locator(`#${id}`).evaluate(timeEveryEdit)));
  }
  return { programs: times.length, "typical (ms)": median(times), "slowest (ms)": Math.max(...times) };
}

/** Every program of the test cases, through the public function, which does not stop at the first failure. */
async function casePrograms(page) {
  await open(page, "");
  await page.evaluate(() => window.cacheLesson.checkCode({ source: "", trials: { empty: {} } }));
  const times = [];
  for (const name of readdirSync("tests/cases/code")) {
    const read = (file) => readFileSync(join("tests/cases/code", name, file), "utf8");
    for (const file of readdirSync(join("tests/cases/code", name)).filter((file) => file.endsWith(".js"))) {
      const request = { source: read(file), reference: read("start.js"), trials: JSON.parse(read("trials.json")) };
      const time = async (request) => {
        const began = performance.now();
        await window.cacheLesson.checkCode(request);
        return performance.now() - began;
      };
      times.push(await page.evaluate(time, request));
    }
  }
  return { programs: times.length, "typical (ms)": median(times), "slowest (ms)": Math.max(...times) };
}

async function trafficFrames(page) {
  await open(page, "#traffic-stampede");
  const traffic = page.locator("#traffic-stampede");
  // It plays by itself once it is in view.
  await traffic.locator(".rain").scrollIntoViewIfNeeded();
  await traffic.getByRole("button", { name: "Pause" }).waitFor();
  const gaps = await page.evaluate(async () => {
    const times = [];
    while (times.length < 300) times.push(await new Promise(requestAnimationFrame));
    return times.slice(1).map((time, index) => time - times[index]);
  });
  await traffic.getByRole("button", { name: "Pause" }).click();
  const change = await traffic.getByLabel("Single flight").evaluate((box) => window.paintAfter(() => box.click()));
  return {
    "frames a second": (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap),
    "a new setting (ms)": change,
  };
}

const longSearch = (file) => async (page) => {
  await open(page, "");
  return page.evaluate(
    async (scenario) => {
      await window.cacheLesson.check({});
      const began = performance.now();
      const { states } = await window.cacheLesson.check(scenario);
      return { states, "time (ms)": performance.now() - began };
    },
    JSON.parse(readFileSync(new URL(file, import.meta.url), "utf8")),
  );
};

const linkTo = (id, data) => `#${id}/1/${Buffer.from(JSON.stringify(data)).toString("base64url")}`;

async function largestInputs(page) {
  await open(page, "#lab");
  const lab = page.locator("#lab");
  await lab.getByText("Share, save or load this run").click();
  const load = (text) =>
    lab
      .getByLabel("Load a file")
      .setInputFiles({ name: "run.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await load(JSON.stringify({ actions: Array(9_700).fill({ do: "read" }) }));
  await lab.getByText("The run is open in the lab.").waitFor();
  const pressed = (name) =>
    lab.getByRole("button", { name, exact: true }).evaluate((button) => window.paintAfter(() => button.click()));
  const times = { "Read after 9,700 actions (ms)": await pressed("Read"), "its Undo (ms)": await pressed("Undo") };

  /** From the first event that `act` causes until the page says `text`. */
  async function untilSaid(eventName, act, text) {
    await page.evaluate(
      (name) => addEventListener(name, ({ timeStamp }) => (window.began = timeStamp), { capture: true, once: true }),
      eventName,
    );
    const said = page.waitForFunction(
      (text) => document.querySelector("#announcer").textContent.includes(text) && performance.now() - window.began,
      text,
    );
    await act();
    return (await said).jsonValue();
  }
  const flood = `{"actions":[${'{"a":1},'.repeat(2_000_000)}{}]}`;
  times["refusing 16 MB of tiny objects (ms)"] = await untilSaid("change", () => load(flood), "too many values");
  const scenario = { actions: Array(200).fill({ do: "read", slow: true }) };
  const crowd = linkTo("own-challenge", { format: 1, scenario, promise: "settles", unlock: { fill: ["lease"] } });
  times["refusing a challenge with 200 reads in flight (ms)"] = await untilSaid(
    "popstate",
    () => page.goto(site.url + crowd),
    "too many states",
  );
  return times;
}

const benchmarks = [
  ...["index.html", "index.ru.html", "index.tr.html"].map((file) => [
    `First visit, ${file}`,
    { link: LINK },
    firstVisit(file, ".stage .primary"),
  ]),
  ...["#late-fill", "#tier-order", "index.ru.html#tier-order"].map((address) => [
    `Link to a scenario, ${address}`,
    { link: LINK },
    firstVisit(address, `#${address.split("#")[1]} .stage .primary`),
  ]),
  ...["#lab", "index.ru.html#lab"].map((address) => [
    `Link to the lab, ${address}`,
    { link: LINK },
    firstVisit(address, ".main-actions button"),
  ]),
  ["Visiting every piece, full speed", { slowdown: 1 }, elementsAfterEveryPiece],
  ...[200, 2000].map((rows) => [`Lab action, ${rows} rows`, {}, labAction(rows)]),
  ["Lab action, 200 rows, with the ledger on screen", { viewport: { ...PHONE, height: 1400 } }, labAction(200)],
  ["Traffic", {}, trafficFrames],
  ["Challenge verdict, full speed", { slowdown: 1 }, slowestVerdict],
  ["Exercise verdict, full speed", { slowdown: 1 }, exerciseVerdicts],
  ["Programs of the cases, full speed", { slowdown: 1 }, casePrograms],
  ["Largest inputs, full speed", { slowdown: 1 }, largestInputs],
  ...["million.json", "tiers.json"].map((file) => [
    `Wasm search of ${file}, full speed`,
    { slowdown: 1 },
    longSearch(file),
  ]),
];
console.log(`Chromium ${browser.version()}, medians of ${ROUNDS}, CPU slowed ${CPU_SLOWDOWN} times unless stated`);
for (const benchmark of benchmarks.filter(([title]) => title.includes(process.argv[2] ?? "")))
  await report(...benchmark);

await browser.close();
await site.close();
rmSync(gzipped, { recursive: true });
