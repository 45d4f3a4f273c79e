// Trunk runs this once it has compiled the wasm. It bundles the scripts and styles, and writes the site around them.
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import subsetFont from "subset-font";
import { bundleStyles } from "./styles.js";

const stage = process.env.TRUNK_STAGING_DIR ?? "dist/.stage";
const engine = join(process.env.CARGO_TARGET_DIR ?? "target", "engine");
const compiled = readdirSync(stage).filter((name) => name !== "index.html");
const shared = { outdir: engine, minify: true, target: ["safari16.4", "chrome111", "firefox121"] };

rmSync(engine, { recursive: true, force: true });
mkdirSync(engine, { recursive: true });
const entryPoints = ["boot", "one-file", "embed", "scorm"].map((name) => `www/script/${name}.js`);
await build({ ...shared, entryPoints, bundle: true, format: "iife" });
await build({ ...shared, entryPoints: ["www/script/editor.js"], bundle: true, format: "esm" });
await build({
  ...shared,
  entryPoints: compiled.filter((name) => name.endsWith(".js")).map((name) => join(stage, name)),
  format: "esm",
});
for (const name of compiled) {
  if (name.endsWith(".wasm")) copyFileSync(join(stage, name), join(engine, name));
  rmSync(join(stage, name), { recursive: true });
}
copyFileSync("www/preview.png", join(engine, "preview.png"));
const font = "node_modules/@fontsource-variable/onest";
// The styles use only these weights and features. Without the others, the files are about a third smaller.
const used = {
  variationAxes: { wght: { min: 400, max: 800 } },
  keepFeatures: ["ccmp", "kern", "locl", "mark", "tnum"],
  targetFormat: "woff2",
};
const letters = String.fromCodePoint(...Array(0x2300).keys());
// Only Russian text needs combining accents, to mark stress.
const withoutAccents = letters.replace(/\p{Mark}/gu, "");
for (const [subset, kept] of Object.entries({
  latin: withoutAccents,
  "latin-ext": withoutAccents,
  cyrillic: letters,
})) {
  const whole = readFileSync(`${font}/files/onest-${subset}-wght-normal.woff2`);
  writeFileSync(join(engine, `font-${subset}.woff2`), await subsetFont(whole, kept, used));
}
copyFileSync(`${font}/LICENSE`, join(engine, "font-licence.txt"));
writeFileSync(join(engine, "site.css"), bundleStyles());
execFileSync("cargo", ["run", "--quiet", "--", "site", "--lesson", "www/lesson", "--engine", engine, "--out", stage], {
  stdio: "inherit",
});
