// Gives each test a club of its own, in the one browser of the run.

import { after, describe, test } from "node:test";
import { Club, launch } from "./club.js";

const declared = [];

/** Declares a test. Flags are those of `tmge serve`. */
export function clubTest(name, run, ...flags) {
  declared.push({ name, run, flags });
}

/** Runs the tests whose names match. Several run at once, since they mostly wait for animations and clocks. */
export async function runTests(pattern) {
  const browser = await launch();
  after(() => browser.close());
  describe("the browser", { concurrency: 3 }, () => {
    for (const { name, run, flags } of declared.filter(({ name }) => pattern.test(name))) {
      test(name, async (t) => {
        const club = await Club.open(browser, ...flags);
        try {
          await run(club, t);
        } finally {
          await club.close();
        }
      });
    }
  });
}
