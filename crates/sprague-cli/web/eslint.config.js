import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    files: ["page/**/*.js", "single/*.js"],
    languageOptions: { globals: { ...globals.browser, WORKER_SOURCE: "readonly" } },
    rules: {
      eqeqeq: "error",
      "no-restricted-properties": ["error", ...MARKUP.map((property) => ({ property }))],
    },
  },
  {
    files: ["tests/**", "single/bundle.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
