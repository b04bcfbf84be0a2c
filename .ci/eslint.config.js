import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["public/build/", "public/embed.js", "public/temml/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, Go: "readonly", temml: "readonly" } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "max-len": ["error", { code: 120 }] },
  },
  // The language of the oldest browsers that run the figure, and of those that only show its poster.
  { files: ["public/**/*.js"], languageOptions: { ecmaVersion: 2022 } },
  {
    files: ["public/templates/embed/*.js"],
    languageOptions: { ecmaVersion: 2020, globals: { MLSGD_EMBED_DATA: "readonly" } },
  },
  { files: ["public/js/support.js", "public/js/poster.js"], languageOptions: { ecmaVersion: 2017 } },
];
