import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["dist", "target"] },
  js.configs.recommended,
  typescript.configs.strict,
  { files: ["web/**/*.ts"], rules: { "@typescript-eslint/explicit-function-return-type": "error" } },
  { files: ["static/**/*.js"], languageOptions: { globals: globals.browser } },
  // Browser tests run in Node, and send some of their functions into the page.
  { files: ["tests/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
);
