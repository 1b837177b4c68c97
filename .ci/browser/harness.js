// Gives each test a club of its own, in the one browser of the run.

import { after, test } from "node:test";
import { Club, launch } from "./club.js";

const browser = await launch();
after(() => browser.close());

/** Declares a test. Flags are those of `tmge serve`. */
export function clubTest(name, run, ...flags) {
  test(name, async (t) => {
    const club = await Club.open(browser, ...flags);
    try {
      await run(club, t);
    } finally {
      await club.close();
    }
  });
}
