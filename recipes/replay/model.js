// Asks the lesson's model, through its command.
/** @import { Json } from "./design.js" */
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { shown } from "./player.js";

const PROJECT = fileURLToPath(new URL("../..", import.meta.url));

/** @type {(command: string, input: string | Uint8Array) => Json} */
export function ask(command, input) {
  const [program, ...start] = process.env.CACHE_LESSON
    ? [process.env.CACHE_LESSON]
    : ["cargo", "run", "--quiet", "--manifest-path", `${PROJECT}Cargo.toml`, "--"];
  const { status, stdout, stderr, error } = spawnSync(program, [...start, command, "-"], {
    input,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (status === 0) return JSON.parse(stdout);
  throw new Error(
    stderr?.trim().replace(/^cache-lesson: /, "") ||
      `The model did not run (${error?.message}). Install Rust, or set CACHE_LESSON to the cache-lesson command.`,
  );
}

/**
 * In the form that the player gives.
 * @type {(input: string | Uint8Array) => Json}
 */
export function playOnModel(input) {
  const { reads, source, entries } = ask("play", input);
  /** @param {Json} read */
  const answer = (read) => [read.id, read.version === null ? read.status : shown(read)];
  return { ...Object.fromEntries(reads.map(answer)), loads: source.loads, entry: shown(entries[0]) };
}
