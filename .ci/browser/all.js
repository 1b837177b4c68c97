// Runs every *.test.js in one process, so that they share a browser.

import fs from "node:fs";

await Promise.all(
  fs
    .readdirSync(import.meta.dirname)
    .filter((name) => name.endsWith(".test.js"))
    .map((name) => import(`./${name}`)),
);
