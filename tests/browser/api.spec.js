import { readdirSync } from "node:fs";
import { expect, test } from "./support/fixtures.js";
import { CASES, open, play, readCase } from "./support/lesson.js";

const ONE_READ = { actions: [{ do: "read" }] };

/** The message of the Error that playing throws. `make` runs in the page, so its input need not be JSON. */
async function refusal(page, make, argument) {
  const input = await page.evaluateHandle(make, argument);
  return input.evaluate((scenario) => {
    try {
      window.cacheLesson.play(scenario);
      return "nothing was thrown";
    } catch (error) {
      return error instanceof Error ? error.message : "what was thrown is not an Error";
    }
  });
}

test.beforeEach(({ page }) => open(page));

test("every play case gives its expected result", async ({ page }) => {
  const expectations = readdirSync(new URL("play/", CASES)).filter((name) => name.endsWith(".expected.json"));
  expect(expectations).not.toEqual([]);
  for (const name of expectations) {
    const result = await play(page, readCase(`play/${name.replace(".expected", "")}`));
    expect.soft(result, name).toMatchObject(readCase(`play/${name}`));
  }
});

test("the artifact has its expected values", async ({ page }) => {
  expect(await page.evaluate(() => window.cacheLesson.artifact())).toMatchObject(readCase("artifact.expected.json"));
});

test("results are plain objects that JSON keeps whole", async ({ page }) => {
  const oddities = await page.evaluate((scenario) => {
    const odd = (value, path) => {
      if (value === null || ["string", "number", "boolean"].includes(typeof value)) return [];
      if (!value || ![Object.prototype, Array.prototype].includes(Object.getPrototypeOf(value))) return [path];
      return Object.entries(value).flatMap(([name, inner]) => odd(inner, `${path}.${name}`));
    };
    return [...odd(window.cacheLesson.play(scenario), "play"), ...odd(window.cacheLesson.artifact(), "artifact")];
  }, readCase("play/lab-first-clicks.json"));
  expect(oddities).toEqual([]);
});

test("a bad field throws an Error that names it, and the next call works", async ({ page }) => {
  for (const [scenario, message] of [
    [undefined, "should be a JSON object"],
    [null, "must be an object"],
    [[], "must be an object"],
    [{ polcy: {} }, "polcy is not a known field"],
    [{ policy: { fill: "hopeful" } }, /policy\.fill is .*hopeful/],
    [{ policy: { ttl: -1 } }, "policy.ttl must be a whole number"],
    [{ actions: "read" }, "actions must be a list"],
    [{ actions: [{ do: "read" }, { do: "write" }] }, "actions[1].title is missing"],
    [{ actions: [{ do: "deliver", event: "e1" }] }, /actions\[0\].*not pending/],
  ]) {
    expect.soft(await refusal(page, (input) => input, scenario)).toMatch(message);
  }
  expect((await play(page, ONE_READ)).reads).toHaveLength(1);
});

test("cyclic or deeply nested input throws an Error, and the next call works", async ({ page }) => {
  const cyclic = () => {
    const scenario = {};
    scenario.policy = scenario;
    return scenario;
  };
  const nested = () => ({ actions: Array.from({ length: 2_000 }).reduce((inner) => [inner], []) });
  expect(await refusal(page, cyclic)).toMatch(/cannot be written as JSON.*policy/s);
  expect(await refusal(page, nested)).toMatch(/JSON|actions/);
  expect((await play(page, ONE_READ)).reads).toHaveLength(1);
});

test("input past the limits throws an Error, and input at the limit plays", async ({ page }) => {
  const tooMany = () => ({ actions: Array(10_001).fill({ do: "tick" }) });
  const tooLarge = () => ({ record: { title: "x".repeat(16 * 1024 * 1024) } });
  expect(await refusal(page, tooMany)).toMatch(/^actions has too many items/);
  expect(await refusal(page, tooLarge)).toContain("16 MiB");
  const reads = () => window.cacheLesson.play({ actions: Array(10_000).fill({ do: "read" }) }).reads.length;
  expect(await page.evaluate(reads)).toBe(10_000);
});

test("the page plays and checks every case of the mechanisms as the command does", async ({ page }) => {
  await open(page);
  const named = (kind) =>
    readdirSync(new URL(`mechanisms/${kind}/`, CASES)).filter((name) => name.endsWith(".expected.json"));
  const input = (kind, name) => readCase(`mechanisms/${kind}/${name.replace(".expected", "")}`);
  expect([named("play").length, named("check").length]).toEqual([17, 24]);
  for (const name of named("play"))
    expect(await play(page, input("play", name)), name).toMatchObject(readCase(`mechanisms/play/${name}`));
  for (const name of named("check")) {
    const { promises } = await page.evaluate((scenario) => window.cacheLesson.check(scenario), input("check", name));
    const found = Object.entries(promises).map(([promise, { verdict, trace }]) => [promise, trace?.length ?? verdict]);
    expect(Object.fromEntries(found), name).toEqual(readCase(`mechanisms/check/${name}`));
  }
});
