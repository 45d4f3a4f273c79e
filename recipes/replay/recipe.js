// Runs a recipe's own text with another `redis` and `db`, as the code checker does.
/** @import { Json } from "./design.js" */
import { readFileSync } from "node:fs";
import { compileFunction } from "node:vm";

/**
 * Each call of the result makes a fresh copy, which keeps its errors to itself.
 * @type {(name: string) => (redis: object, notes: object) => Json}
 */
export function recipe(name) {
  const url = new URL(`../${name}.js`, import.meta.url);
  const text = readFileSync(url, "utf8")
    .replace(/^import .*|^export /gm, "")
    .replaceAll("import.meta.url", JSON.stringify(url));
  const run = compileFunction(`${text}\nreturn { getNote, saveNote };`, ["redis", "db", "console", "readFileSync"], {
    filename: url.href,
  });
  return (redis, notes) => run(redis, { notes }, { error() {} }, readFileSync);
}
