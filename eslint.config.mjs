import js from "@eslint/js";

export default [
  { ignores: ["target/", ".venv/"] },
  js.configs.recommended,
  {
    // These are written as for a judge, which calls a function that they do not export.
    files: ["crates/matchfall-cli/tests/check/**/*.js"],
    languageOptions: { sourceType: "commonjs" },
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^(candyCrush|findMinStep)$" }] },
  },
];
