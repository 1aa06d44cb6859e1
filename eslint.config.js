import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", ".preflab/", ".ci/tools/", "runs/"] },
  js.configs.recommended,
  {
    files: ["*/src/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names from users' files must stay text.",
        })),
      ],
    },
  },
];
