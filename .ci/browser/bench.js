// Measures a phone's first board and its frames: bytes as sent, the frames from a swipe until its
// tile moves with the server's answer held back, and the share of late frames with the CPU slowed 4 times.

import { Club, launch, phone } from "./club.js";

const swaps = 25;
const frame = 1000 / 60;

const browser = await launch();
const club = await Club.open(browser);
try {
  const ann = await club.join("Ann", phone);
  const { page } = ann;
  const devtools = await ann.context.newCDPSession(page);
  let sent = 0;
  devtools.on("Network.loadingFinished", ({ encodedDataLength }) => {
    sent += encodedDataLength;
  });
  await devtools.send("Network.enable");
  await devtools.send("Network.clearBrowserCache");
  await page.reload();
  await ann.press("Play", page.locator("#candycrush"));
  await ann.game();
  console.log(`home and first board: ${(sent / 1000).toFixed(0)} KB as sent`);
  await devtools.send("Network.disable");

  // The last two levels have the largest board.
  let game = await ann.game();
  while (game.view.level < 4) game = await ann.api(`games/${game.key}/moves`, { move: game.legal[0], after: game.moves });
  await page.reload();
  await ann.game();
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });

  const { promise: held, resolve: release } = withResolvers();
  await page.route(/moves$/, (route) => held.then(() => route.continue()), { times: 1 });
  await page.waitForTimeout(1000); // the deal ends
  await page.evaluate(() => {
    const canvas = document.querySelector(".board canvas");
    const still = canvas.toDataURL();
    // A timer set in a frame's callback runs once that frame has been painted.
    const afterFrame = (next) => requestAnimationFrame(() => setTimeout(next));
    window.framesToMove = new Promise((done) => {
      const count = (frames) => afterFrame(() => (canvas.toDataURL() === still ? count(frames + 1) : done(frames)));
      addEventListener("pointermove", () => count(1), { once: true });
    });
  });
  await ann.swipe(game.legal[0]);
  console.log(`a swipe moves its tile in frame ${await page.evaluate(() => window.framesToMove)}, with no answer yet`);
  await ann.move(release);
  await page.reload();
  await ann.game();
  await page.waitForTimeout(1000);

  // Nothing is asked of the page during a cascade, since answering would take the time of its frames.
  const gaps = [];
  for (let made = 0; made < swaps; made++) {
    game = await ann.game();
    if (game.result) break;
    const measured = page.evaluate(gapsOfNextCascade);
    await ann.swipe(game.legal.findLast((move) => move !== "hint"));
    gaps.push(...(await measured));
  }
  const late = gaps.filter((gap) => gap > 1.5 * frame).length;
  console.log(`late frames in cascades: ${((100 * late) / gaps.length).toFixed(1)}% of ${gaps.length}`);
} finally {
  await club.close();
  await browser.close();
}

/** Runs in the page, and returns the milliseconds between the frames in which the next move is shown. */
async function gapsOfNextCascade() {
  const nextFrame = () => new Promise(requestAnimationFrame);
  const screen = document.getElementById("screen");
  await new Promise((done) => new MutationObserver(done).observe(screen, { attributeFilter: ["aria-busy"] }));
  const times = [];
  while (screen.ariaBusy === "true") times.push(await nextFrame());
  return times.slice(1).map((time, i) => time - times[i]);
}

function withResolvers() {
  let resolve;
  const promise = new Promise((done) => {
    resolve = done;
  });
  return { promise, resolve };
}
