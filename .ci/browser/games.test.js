// Whole games, as people play them.

import assert from "node:assert/strict";
import fs from "node:fs";
import { calm, desktop, phone, smallPhone } from "./club.js";
import { clubTest } from "./harness.js";

const dark = { colorScheme: "dark" };

clubTest("three taps lead from a link to Quest's first swipe, within 150 KB", async (club) => {
  const ann = await club.invite("Ann", phone);
  await ann.audit("invitation");
  // The invitation's page is counted too, from an empty cache.
  const devtools = await ann.context.newCDPSession(ann.page);
  let sent = 0;
  devtools.on("Network.loadingFinished", ({ encodedDataLength }) => {
    sent += encodedDataLength;
  });
  await devtools.send("Network.enable");
  await devtools.send("Network.clearBrowserCache");
  await ann.page.reload();
  await ann.press("Join as Ann");
  await ann.press("Level 1");
  await ann.see("New: Orders");
  await ann.audit("quest-lesson");
  await ann.press("Play");
  assert.ok(sent > 20_000 && sent <= 150_000, `${sent} bytes were sent`);

  await ann.playTiles(1);
  await ann.audit("quest");
  const { result, id } = await ann.playTiles();
  await ann.see(result.headline);
  await ann.audit("quest-result");
  assert.equal(club.json("report", "history")[0].id, id);
  await ann.press("Map");
  await ann.see("Jam Meadows");
  await ann.audit("quest-map");
  await ann.go("play/");
  await ann.audit("home");
  assert.deepEqual((await devtools.send("Page.getAppManifest")).errors, []);
});

clubTest("the daily Candy Crush on a small phone in the dark, shared and replayed", async (club) => {
  const ann = await club.join("Ann", { ...smallPhone, ...dark, ...calm, permissions: ["clipboard-read", "clipboard-write"] });
  await ann.audit("home-small");
  await ann.press("Daily", ann.page.locator("#candycrush"));
  await ann.game();
  await ann.move(() => ann.press(/^Hint/));
  await ann.game();
  assert.equal(await ann.page.locator(".hinted").count(), 2);
  await ann.audit("candy-small");
  const { result, view, players } = await ann.playTiles();
  await ann.see("Daily challenge:");
  await ann.audit("candy-result-small");
  const earned = club.json("report", "achievements").map(({ title }) => title);
  assert.ok(earned.length > 0);
  assert.deepEqual((await ann.page.locator(".medals b").allTextContents()).sort(), earned.sort());
  assert.equal(await ann.page.locator(".ranking tr").count(), 4);
  await ann.press("Share");
  await ann.press("Copy text");
  await ann.see("Copied");
  await ann.audit("share-small");
  const [saved] = await Promise.all([ann.page.waitForEvent("download"), ann.press("Save picture")]);
  assert.ok(fs.statSync(await saved.path()).size > 50_000);
  await ann.press("Close");
  assert.equal(await ann.page.evaluate(() => navigator.clipboard.readText()), result.share);

  await ann.press("Replay");
  await ann.see(/^([2-9]|\d\d+) \/ \d+$/);
  await ann.audit("replay-small");
  await ann.page.getByRole("slider").press("End");
  await ann.see(`${players[0].score} points`);
  assert.deepEqual(await ann.board(), view.board);
});

clubTest("Bejeweled against the computer at a desktop, by mouse and by keys", async (club) => {
  const ann = await club.join("Ann", { ...desktop, ...calm });
  await ann.audit("home-desktop");
  await ann.start({ game: "bejeweled", bot: "easy", relaxed: true });
  await ann.see("Level 1 of 5");
  await ann.page.keyboard.press("Enter");
  await ann.page.locator("#screen .cell").first().waitFor();
  await ann.audit("bejeweled-desktop");
  await ann.page.keyboard.press("p");
  await ann.see("Paused");
  assert.equal(await ann.page.locator("#screen .cell").count(), 0);
  await ann.page.keyboard.press("p");
  await ann.page.locator("#screen .cell").first().waitFor();

  const [row, col, direction] = (await ann.game()).legal[0].split(" ");
  await ann.page.locator(`[data-cell="${row} ${col}"]`).focus();
  await ann.page.keyboard.press("Space");
  assert.equal(await ann.move(() => ann.page.keyboard.press(direction === "right" ? "ArrowRight" : "ArrowDown")), 200);
  // The computer's turns are skipped as soon as they begin.
  await ann.page.evaluate(() => setInterval(() => document.querySelector('[data-key="s"]:not([hidden])')?.click(), 100));
  const { result } = await ann.playTiles();
  await ann.see(result.headline);
  await ann.audit("bejeweled-result-desktop");
});

clubTest("Blitz takes two taps for a swap, refuses a bad one, and starts again with one tap", async (club) => {
  const ann = await club.join("Ann", { ...phone, ...dark });
  await ann.press("Play", ann.page.locator("#blitz"));
  await ann.see("Ready?");
  await ann.audit("blitz-ready");
  const { legal, view } = await ann.playTiles(2);
  const useless = ["0 0 right", "0 1 right", "0 2 right", "7 0 right", "7 1 right", "7 2 right"].find((move) => !legal.includes(move));
  assert.equal(await ann.move(() => ann.swipe(useless)), 422);
  await ann.see(/no run of three|the same colour/);
  await ann.page.waitForFunction(
    (tiles) => [...document.querySelectorAll(".cell")].map((cell) => cell.dataset.tile).join("") === tiles,
    view.board.join(""),
  );
  const [from, to] = await ann.places(legal[0]);
  await ann.page.touchscreen.tap(from.x, from.y);
  assert.equal(await ann.move(() => ann.page.touchscreen.tap(to.x, to.y)), 200);
  await ann.game();
  await ann.audit("blitz");
  assert.deepEqual(await ann.page.evaluate(() => [scrollY, visualViewport.scale, String(getSelection())]), [0, 1, ""]);

  await ann.page.emulateMedia(calm);
  await ann.playTiles(10);
  await ann.page.getByRole("heading", { name: "Time’s up!" }).waitFor({ timeout: 120_000 });
  const [{ score }] = club.json("report", "history")[0].players;
  await ann.audit("blitz-result");
  await ann.press("Play again");
  await ann.see(`Your club best · ${score}`);
  await ann.page.locator("#screen .cell").first().waitFor();
  assert.ok((await ann.game()).players[0].running);
  await ann.playTiles(1);
  await ann.audit("blitz-again");
});

clubTest("the computer is raced from the home, and a sprint leads to its table", async (club) => {
  const ann = await club.join("Ann", { ...phone, ...calm });
  await ann.page.locator("#candycrush summary").tap();
  await ann.press("medium", ann.page.locator("#candycrush"));
  await ann.playTiles(3);
  await ann.page.locator("#players li:not(.own) b", { hasText: /^[1-9]/ }).waitFor();
  await ann.audit("computer-race");
  await ann.page.setViewportSize({ width: 740, height: 340 });
  await ann.playTiles(1);
  assert.ok((await ann.page.locator("#screen .board").boundingBox()).height > 300);
  await ann.audit("computer-race-sideways");
  await ann.page.setViewportSize(phone.viewport);
  await ann.press("Resign");
  await ann.press("Resign", ann.page.getByRole("dialog"));
  await ann.see("Play again");
  await ann.audit("computer-race-result");

  club.tmge("event", "new", "sprint", "Lunch", "--game", "candy", "--ends", "1d");
  await ann.start({ event: "Lunch" });
  await ann.see("Lunch: Candy Crush sprint");
  const { players } = await ann.playTiles();
  await ann.audit("sprint-result");
  await ann.press("See how Lunch stands");
  await ann.page.waitForURL(/\/event\//);
  await ann.see(String(players[0].score));
});

clubTest("KnightFight, Melee's ladder and Paper, Rock, Scissors", async (club) => {
  const ann = await club.join("Ann", { ...smallPhone, ...calm });
  await ann.start({ game: "knightfight" });
  await ann.page.getByRole("textbox").fill("<i>Mordred</i>");
  for (const choice of ["Enter the lists", /^Spear/, /^A stranger/, /^Plate/]) await ann.press(choice);
  await ann.see("<i>Mordred</i>");
  await ann.see("Fight!");
  await ann.audit("knightfight-small");
  // The page's time stands still, or a short duel could end before Skip is tapped.
  const devtools = await ann.context.newCDPSession(ann.page);
  await devtools.send("Animation.setPlaybackRate", { playbackRate: 0 });
  await ann.press("Fight!");
  await ann.press("Skip");
  await ann.see("Play again");
  await devtools.send("Animation.setPlaybackRate", { playbackRate: 1 });

  await ann.go("play/levels/melee");
  await ann.audit("ladder-small");
  await ann.press(/Dame Tortoise/);
  await ann.see("Warhammer");
  await ann.audit("melee-arms-small");
  for (let game = await ann.game(); !game.over; game = await ann.game()) {
    if (game.moves === 4) await ann.audit("melee-small");
    const move = game.legal.includes("smash") ? "smash" : game.legal.at(-1);
    await ann.move(() => ann.press(new RegExp(`^${move.replace(/^(weapon|armor) /, "")}`, "i")));
  }
  await ann.see("Replay");
  await ann.audit("melee-result-small");

  await ann.start({ game: "prs", bot: "hard" });
  for (const [i, hand] of ["rock", "paper", "scissors"].entries()) {
    await ann.move(() => ann.press(hand));
    await ann.page.locator(".rounds li").nth(i).waitFor();
    await ann.game();
  }
  await ann.audit("prs-small");
  assert.equal(club.json("report", "history", "--game", "prs").length, 3);
});

clubTest("a puzzle is failed, hinted at and solved", async (club) => {
  const ann = await club.join("Ann", { ...phone, ...calm });
  await ann.press("Solve one");
  await ann.see("in one swap");
  await ann.audit("puzzle");
  const { legal } = await ann.page.evaluate(async () => (await fetch("puzzle/current")).json());
  for (const move of legal) {
    const [answer] = await Promise.all([ann.page.waitForResponse(/moves$/), ann.swipe(move)]);
    const { over, steps } = await answer.json();
    if (over) break;
    assert.match(steps[0].text, /^Not quite/);
    await ann.page.locator('#screen[aria-busy="false"]').waitFor();
  }
  await ann.see("Solved");
  await ann.press("Next puzzle");
  await ann.see("Puzzle 2");
  await ann.press("Give up");
  await ann.audit("dialog");
  await ann.press("Show it");
  await ann.see("That was the answer");
});

clubTest("no effect leaves paint on the board", async (club) => {
  const ann = await club.join("Ann", phone);
  await ann.start({ game: "candy" });
  await ann.game();
  const smeared = await ann.page.evaluate(async () => {
    const load = (name) => import(new URL(name, document.querySelector('script[type="module"]').src));
    const [{ Board, spotsOf }, { showRounds }, { Motion }] = await Promise.all(["board.js", "cascade.js", "motion.js"].map(load));
    const board = new Board(new Motion(), false);
    const layout = { board: Array(8).fill("POYADPOY") };
    const frame = () => new Promise(requestAnimationFrame);
    document.querySelector(".board").replaceWith(board.element);
    board.draw(spotsOf(layout));
    while (!board.painter.canvas.getContext("2d").getImageData(46, 46, 1, 1).data[3]) await frame();
    const clean = board.painter.canvas.toDataURL();
    const smeared = [];
    for (const shape of ["row", "column", "square", "colour"]) {
      const at = [4, 4];
      // A second effect in each corner widens the clip, which would otherwise hide a reach that is too short.
      const corners = [0, 7].map((edge) => board.painter.effect([edge, edge], 0, 700, () => {}));
      await showRounds(board, [{ ...layout, cleared: [at, [4, 5]], made: [{ at, tile: "#" }], fired: [{ at, shape }], points: 1000 }], () => {});
      await Promise.all(corners);
      await frame();
      if (board.painter.canvas.toDataURL() !== clean) smeared.push(shape);
    }
    return smeared;
  });
  assert.deepEqual(smeared, []);
});
