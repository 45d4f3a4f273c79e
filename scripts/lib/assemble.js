// Trunk runs this once it has compiled the wasm. It bundles the scripts and styles, and writes the site around them.
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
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
for (const subset of ["latin", "latin-ext", "cyrillic"])
  copyFileSync(`${font}/files/onest-${subset}-wght-normal.woff2`, join(engine, `font-${subset}.woff2`));
copyFileSync(`${font}/LICENSE`, join(engine, "font-licence.txt"));
writeFileSync(join(engine, "site.css"), bundleStyles());
execFileSync("cargo", ["run", "--quiet", "--", "site", "--lesson", "www/lesson", "--engine", engine, "--out", stage], {
  stdio: "inherit",
});
