import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

export default defineConfig([
  globalIgnores([".tools/", "dist/", "packages/", "target/", "test-results/"]),
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  // Tests run in Node, but the functions that they pass to page.evaluate run in the browser.
  { files: ["www/**", "tests/browser/**", "tests/hosts/**", "benches/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["www/**"], languageOptions: { globals: globals.nodeBuiltin } },
]);
