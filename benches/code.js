// `check-code` beside fast-check's scheduler, and its memory. Run scripts/bench, which builds the command first.
import fc from "fast-check";
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";

const COMMAND = process.env.CACHE_LESSON ?? "target/release/cache-lesson";
const ROUNDS = 101;
const MILLION = 1_000_000;

const caseFile = (name) => `tests/cases/code/late-fill/${name}`;
const TRIAL = JSON.parse(readFileSync(caseFile("trials.json"), "utf8"))["one-writer"];

const median = (values) => values.toSorted((one, other) => one - other)[Math.floor(values.length / 2)];

/** Gives each round's result, with its milliseconds. */
async function timed(act) {
  const rounds = [];
  for (let round = 1; round <= ROUNDS; round++) {
    const began = performance.now();
    rounds.push({ ...(await act(round)), took: performance.now() - began });
  }
  return rounds;
}

const medianTime = (rounds) => `${median(rounds.map(({ took }) => took)).toFixed(1)} ms`;

function checkCode(program) {
  const args = ["check-code", caseFile(program), "-", "--reference", caseFile("start.js")];
  return JSON.parse(execFileSync(COMMAND, args, { input: JSON.stringify({ only: TRIAL }) })).trials.only;
}

/** fast-check needs a Redis, a database and a property to be written for it. These do only what the late fill uses. */
function settles(program) {
  const load = new Function("redis", "db", `${readFileSync(caseFile(program), "utf8")}; return { read, write };`);
  return fc.asyncProperty(fc.scheduler(), async (scheduler) => {
    const [keys, note] = [new Map(), { id: "tea", title: "Tea note", version: 1 }];
    const turn = (value) => scheduler.schedule(Promise.resolve(value));
    // As in the checker, a call's effect and its reply are two moves.
    const call =
      (act) =>
      (...args) =>
        turn().then(() => turn(act(...args)));
    const redis = {
      get: call((key) => keys.get(key) ?? null),
      del: call((key) => Number(keys.delete(key))),
      set: call((key, value, { NX, condition, matchValue }) => {
        if ((NX && keys.has(key)) || (condition === "IFEQ" && keys.get(key) !== matchValue)) return null;
        keys.set(key, value);
        return "OK";
      }),
    };
    const notes = {
      get: call(() => ({ ...note })),
      save: call((_, changes) => ({ ...Object.assign(note, changes, { version: note.version + 1 }) })),
    };
    const begin = ({ call, args }) => turn().then(() => load(redis, { notes })[call](...args));
    await scheduler.waitFor(Promise.all(TRIAL.together.map(begin)));
    assert.deepEqual(await scheduler.waitFor(begin(TRIAL.after[0])), note);
  });
}

async function compare(title, program) {
  console.log(`${title}, with one read and one write. Each time is a median of ${ROUNDS}.`);
  const checks = await timed(() => checkCode(program));
  const [{ states, complete, promises }] = checks;
  assert.ok(complete);
  const { verdict, trace } = promises.settles;
  const proved = verdict === "broken" ? `its shortest failure has ${trace.length} moves` : "no ordering breaks it";
  console.log(`  check-code: ${medianTime(checks)}, with the start of its process`);
  console.log(`    It searched all ${states} states. "settles" says ${verdict}: ${proved}.`);

  const property = settles(program);
  const samples = await timed((seed) => fc.check(property, { seed }));
  const failed = samples.filter(({ failed }) => failed);
  // Any other error would be a mistake in this file, and not the bug.
  failed.forEach(({ errorInstance }) => assert.equal(errorInstance.code, "ERR_ASSERTION"));
  if (failed.length === 0) {
    console.log(`  fast-check: ${medianTime(samples)} for its default ${samples[0].numRuns} runs, in a running Node`);
    console.log("    No run failed. That says nothing of the orderings that it did not draw.");
    return;
  }
  const runs = median(failed.map(({ numRuns }) => numRuns));
  console.log(`  fast-check: ${medianTime(failed)} and ${runs} runs to the bug when it finds it, in a running Node`);
  console.log(`    Its default runs found the bug with ${failed.length} of ${ROUNDS} seeds, and passed with the rest.`);
}

/** Gives the command's output and its peak memory in bytes. */
async function withPeakMemory(args) {
  const run = promisify(execFile);
  if (process.platform === "darwin") {
    const { stdout, stderr } = await run("/usr/bin/time", ["-l", COMMAND, ...args]);
    return { stdout, peak: Number(/(\d+) +maximum resident/.exec(stderr)[1]) };
  }
  // Linux may have no /usr/bin/time. It keeps the peak in /proc, but only while the process lives.
  const running = run(COMMAND, args);
  let peak = 0;
  const watcher = setInterval(() => {
    const status = readFileSync(`/proc/${running.child.pid}/status`, "utf8");
    peak = Math.max(peak, 1024 * (/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0));
  }, 5);
  running.child.once("exit", () => clearInterval(watcher));
  return { ...(await running), peak };
}

async function searchMillion() {
  const began = performance.now();
  const files = [caseFile("fixed-lease.js"), "benches/million-code.json"];
  const { stdout, peak } = await withPeakMemory(["check-code", ...files, "--max-states", `${MILLION}`]);
  const seconds = (performance.now() - began) / 1000;
  assert.equal(JSON.parse(stdout).trials.million.states, MILLION);
  console.log("A million states of the lease fix, with four reads and two writes");
  console.log(`  check-code: ${seconds.toFixed(2)} s, and ${(peak / 1e6).toFixed(0)} MB at the peak (target 300 MB)`);
}

await compare("The late fill", "start.js");
await compare("Its fix with a lease", "fixed-lease.js");
await searchMillion();
