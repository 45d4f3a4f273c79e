// Plays a run saved from the lab on a real Redis, and prints its reads beside the model's.
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { lacking } from "./replay/design.js";
import { playOnModel } from "./replay/model.js";
import { playOnRedis } from "./replay/player.js";
import { startRedis } from "./replay/server.js";

const USAGE = `Usage: node recipes/replay.js FILE
Exit status: 0 if Redis agrees with the model, 1 if it does not, 2 if the run could not be played.`;
/** The model refuses more, so no more is read. */
const MOST_BYTES = 16 * 2 ** 20;

/** @param {string} file */
async function replay(file) {
  const bytes = await buffer(createReadStream(file, { end: MOST_BYTES }));
  // The model goes first, since it checks the file and words what is wrong with it.
  const model = playOnModel(bytes);
  const scenario = JSON.parse(legacyHookDecode(bytes, "utf-8"));
  const lacks = lacking(scenario);
  if (lacks.length > 0) throw new Error(`The recipes have nothing for ${lacks.join("; ")}.`);

  const { redis, stop } = await startRedis();
  const real = await playOnRedis(redis, scenario).finally(stop);
  const rows = [["", "Redis", "Model"], ...Object.keys(model).map((name) => [name, `${real[name]}`, `${model[name]}`])];
  const width = Math.max(...rows.map((row) => row[1].length));
  for (const [name, one, other] of rows) console.log(`${name.padEnd(6)} ${one.padEnd(width)}  ${other}`);
  const agrees = Object.keys(model).every((name) => real[name] === model[name]);
  console.log(agrees ? "Redis agrees with the model." : "Redis does not agree with the model.");
  return agrees ? 0 : 1;
}

const [file, ...others] = process.argv.slice(2);
try {
  if (!file || others.length > 0) throw new Error(USAGE);
  if (file === "--help") console.log(USAGE);
  else process.exitCode = await replay(file);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
