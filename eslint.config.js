import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

export default defineConfig([
  globalIgnores([".tools/", "dist/", "packages/", "target/", "test-results/"]),
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  // Tests run in Node, but the functions that they pass to page.evaluate run in the browser.
  { files: ["www/**", "tests/browser/**", "tests/hosts/**", "benches/**"], languageOptions: { globals: globals.browser } },
  // The checker gives these programs their globals, and calls their functions by name.
  {
    files: ["www/lesson/**", "tests/cases/**"],
    languageOptions: { sourceType: "script", globals: { redis: "readonly", db: "readonly", sleep: "readonly" } },
    rules: { "no-unused-vars": ["error", { vars: "local", args: "none" }], "no-empty": ["error", { allowEmptyCatch: true }] },
  },
  { ignores: ["www/**"], languageOptions: { globals: globals.nodeBuiltin } },
]);
