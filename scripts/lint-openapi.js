// Lints schema/openapi.json with Redocly's recommended rules, and checks its examples.
import { createConfig, formatProblems, lint } from "@redocly/openapi-core";

const config = await createConfig({
  extends: ["recommended"],
  rules: {
    "info-license": "off",
    "no-invalid-parameter-examples": "error",
    "no-invalid-schema-examples": "error",
  },
});
const problems = await lint({ ref: "schema/openapi.json", config });
formatProblems(problems, { format: "stylish" });
process.exitCode = problems.length > 0 ? 1 : 0;
