import js from "@eslint/js";

const asText = "Put strings into the page as text, through dom.js.";
const markupProperties = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off", // tsc checks names, and knows those of the browser and of Node.js.
      "no-restricted-properties": [
        "error",
        ...markupProperties.map((property) => ({ property, message: asText })),
      ],
      eqeqeq: "error",
      "max-len": ["error", 100],
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
