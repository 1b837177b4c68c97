// Runs every *.test.js in one process, so that they share a browser. An argument picks tests by their names.

import fs from "node:fs";
import { runTests } from "./harness.js";

await Promise.all(
  fs
    .readdirSync(import.meta.dirname)
    .filter((name) => name.endsWith(".test.js"))
    .map((name) => import(`./${name}`)),
);
await runTests(new RegExp(process.argv[2] ?? ""));
