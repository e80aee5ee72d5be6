const js = require("@eslint/js");

// The page's scripts share one scope. tsc knows its names and the browser's, and reports those
// that are undefined.
module.exports = [
  js.configs.recommended,
  { languageOptions: { sourceType: "script" }, rules: { "no-undef": "off" } },
];
