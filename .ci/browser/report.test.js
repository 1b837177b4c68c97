// The one file of `tmge report html`, as Chromium and WebKit lay it out.

import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { calm, phone } from "./club.js";
import { clubTest } from "./harness.js";
import { openWebKit } from "./webkit.js";

/** Runs in the browser, and measures the file in a frame, since WebKit's window cannot be as narrow as a phone. */
function inspect(width) {
  const frame = document.querySelector("iframe");
  frame.width = width;
  const page = frame.contentDocument;
  const all = (selector) => [...page.querySelectorAll(selector)];
  const box = (part) => part.getBoundingClientRect();
  const shown = (selector, text) => all(selector).some((part) => part.textContent.includes(text) && box(part).width > 0);
  const lines = (part) => box(part).height / Number.parseFloat(getComputedStyle(part).lineHeight);
  for (const details of all("details")) details.open = true;
  return {
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    cutOff: all("nav a, bdi").filter((part) => !part.closest(".scroll") && box(part).right > width).length,
    deadLinks: all("a").filter((link) => !page.getElementById(link.hash.slice(1))).length,
    coveredHeadings: all("section").filter((section) => {
      section.scrollIntoView();
      return box(section.querySelector("h2")).top < Math.max(box(page.querySelector("nav")).bottom, 0) - 1;
    }).length,
    squeezedGridHeadings: all(".grid th bdi").filter((name) => name.textContent.length < 14 && lines(name) > 2.5).length,
    nextOpponents: all(".event")[0].querySelectorAll(".next").length,
    recordDates: shown(".when", "20"),
    played: shown(".league th", "Played"),
    furthest: shown(".board th", "Furthest"),
    charts: all("#ratings svg").filter((chart) => chart.getBBox().width > 500 && box(chart).height > 100).length,
    nameAsText: shown(".person h3", "<b>O'Brien"),
  };
}

function showsTarget() {
  const target = document.querySelector(":target");
  const { left, top, height } = target.getBoundingClientRect();
  return target.contains(document.elementFromPoint(left + 5, top + height / 2));
}

clubTest("the one file is readable in Chromium and WebKit", async (club, t) => {
  club.simulate(600, 45);
  for (const [old, name] of Object.entries({ Otter: "<b>O'Brien", Heron: "שרה לוי", Lynx: "W".repeat(32) }))
    club.tmge("players", "rename", old, name);
  club.tmge("event", "new", "league", "Everyone", "--game", "candy", "--everyone");
  const file = club.tmge("report", "html");
  const server = http.createServer(({ url }, answer) =>
    answer.end(url === "/file" ? file : '<!doctype html><iframe src="file" height="1100"></iframe>'),
  );
  t.after(() => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const root = `http://127.0.0.1:${server.address().port}/`;

  const reader = await club.invite("Magpie", { ...phone, ...calm });
  const home = fs.mkdtempSync(`${club.folder}-webkit`);
  const browsers = { chromium: reader.page, webkit: await openWebKit(t, home) };
  t.after(() => fs.rmSync(home, { recursive: true, maxRetries: 5 }));
  const sound = { overflow: 0, cutOff: 0, deadLinks: 0, coveredHeadings: 0, squeezedGridHeadings: 0, nextOpponents: 45, charts: 4 };
  for (const [name, page] of Object.entries(browsers)) {
    await page.goto(root);
    for (const width of [1280, 320, 390]) {
      const want = { name, width, ...sound, recordDates: true, played: true, furthest: true, nameAsText: true };
      assert.deepEqual({ name, width, ...(await page.evaluate(inspect, width)) }, want);
    }
    await page.evaluate(() => document.querySelector("iframe").contentDocument.getElementById("head-to-head").scrollIntoView());
    if (process.env.SHOTS) fs.writeFileSync(path.join(process.env.SHOTS, `grid-${name}.png`), await page.screenshot());
    await page.goto(`${root}file#${file.match(/id="(rivals-[\d-]+)"/)[1]}`);
    assert.ok(await page.evaluate(showsTarget), `${name} does not show a pair that is folded away`);
  }
  await reader.page.goto(`${root}file#member-4`);
  await reader.audit("one-file");
});
