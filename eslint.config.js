import js from "@eslint/js";

export default [
  { ignores: ["**/target/", ".preflab/", ".python/", "runs/"] },
  js.configs.recommended,
  {
    files: ["*/src/**/*.js"],
    rules: {
      // tsc finds undefined names, and knows the ones that scripts in one page share.
      "no-undef": "off",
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
