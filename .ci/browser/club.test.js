// The browser among the club's other parts: SSH, watchers, a proxy, and all that can break.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { calm, desktop, freePort, phone } from "./club.js";
import { clubTest } from "./harness.js";

clubTest("a phone races a member on ssh while a third watches", async (club) => {
  const ann = await club.join("Ann", { ...phone, ...calm });
  const bob = club.ssh("Bob", "play", "candy", "--against", "Ann");
  await ann.see("Bob challenges you");
  await ann.start({ game: "candy", against: "Bob" });
  const kit = await club.join("Kit", { ...desktop, ...calm });
  await kit.go("play/watch/Ann");
  const { view } = await ann.playTiles(4);

  // Bob follows the hints, and then resigns.
  await bob.expect(/LEVEL 1/);
  bob.type("hint");
  bob.type((await bob.expect(/Try: (\d \d \w+)/))[1]);
  const [, points] = await bob.expect(/\+(\d+) point/);
  await ann.page.locator("#players li:not(.own) b", { hasText: /^[1-9]/ }).waitFor();
  await ann.see("1 watching");
  await ann.audit("race");
  await kit.page.waitForFunction(
    (board) =>
      [...document.querySelectorAll(".board")].some(
        (shown) => [...shown.querySelectorAll(".cell")].map((tile) => tile.dataset.tile).join("") === board,
      ),
    view.board.join(""),
  );
  await kit.audit("watching-desktop");
  await kit.page.setViewportSize(phone.viewport);
  await kit.audit("watching");
  await ann.playTiles();
  await ann.see("The race is decided when Bob's run ends");
  bob.type("resign");
  bob.type("y");
  await ann.see("Ann wins!");
  await kit.see("Ann wins!");
  const [own, rivals] = (await ann.page.locator(".score").textContent()).split(":").map(Number.parseFloat);
  assert.ok(own > rivals, "the winner's own score comes first");
  await ann.audit("race-result");
  bob.child.kill();
  const [race] = club.json("report", "history");
  assert.ok(race.players.find(({ name }) => name === "Bob").score >= Number(points));
  assert.equal(race.players.find(({ name }) => name === "Ann").outcome, "win");
});

clubTest("a notice leads to its challenge, and the match goes on by itself after kill -9", async (club) => {
  const ann = await club.join("Ann", { ...phone, ...calm });
  const bob = await club.join("Bob", { ...phone, ...calm });
  await ann.start({ game: "candy" });
  await ann.game();
  await bob.api("games", { game: "prs", against: "Ann", wins: 2 });
  await ann.press(/^Bob challenges you/);
  await ann.press("Accept");
  const round = async (number) => {
    for (const [player, hand] of [
      [ann, "rock"],
      [bob, "scissors"],
    ]) {
      await player.page.locator(`[data-shows$=" ${number - 1}"]`).waitFor();
      await player.move(() => player.press(hand));
    }
  };
  await round(1);
  for (const player of [ann, bob]) await player.page.locator(".rounds li").waitFor();

  await club.kill();
  const asked = Promise.any([ann, bob].map(({ page }) => page.waitForResponse(/v1\/games$/)));
  await club.start();
  await asked;
  await round(2);
  await bob.see("Ann wins the match, 2 to 0!");
});

clubTest("nothing is lost by a reload, a second tab, a locked phone, ssh, kill -9 or an upgrade", async (club) => {
  const ann = await club.join("Ann", { ...phone, ...calm });
  await ann.start({ game: "candy" });
  await ann.playTiles(1);
  await ann.page.reload();
  await ann.playTiles(1);
  const tab = await ann.secondTab();
  await tab.playTiles(1);
  await tab.page.close();
  let game = await ann.playTiles(1);
  assert.equal(game.moves, 4);

  // The swap arrives and its answer does not, so the page sends it again.
  await ann.page.route(/moves$/, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  const [again] = await Promise.all([ann.page.waitForResponse(/moves$/), ann.swipe(game.legal[0])]);
  assert.equal(again.status(), 409);
  game = await ann.playTiles(1);
  assert.equal(game.moves, 6);

  const setHidden = (hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  await Promise.all([ann.page.waitForEvent("requestfailed", (request) => request.url().includes("stream")), ann.page.evaluate(setHidden, true)]);
  const terminal = club.ssh("Ann", "resume", String(game.id));
  await terminal.expect(/LEVEL \d/);
  terminal.type(game.legal[0]);
  await terminal.expect(/\+\d+ point/);
  await ann.page.evaluate(setHidden, false);
  await ann.page.locator('[data-shows$=" 7"]').waitFor();
  terminal.child.kill();

  game = await ann.playTiles(1);
  await club.kill();
  await ann.swipe(game.legal[0]);
  await ann.see("No connection");
  await ann.audit("offline");
  await club.start();
  await ann.page.locator('[data-shows$=" 9"]').waitFor();
  await ann.page.getByText("No connection").waitFor({ state: "hidden" });
  await ann.playTiles(1);
  assert.equal(club.json("replay", String(game.id)).moves.length, 10);

  await ann.page.route(/moves$/, (route) => route.fulfill({ status: 503, json: { error: "the disk is full" } }));
  await ann.swipe((await ann.game()).legal[0]);
  await ann.see("The disk is full. Trying again");
  // One more try may be refused before the route is gone.
  await Promise.all([ann.page.waitForResponse((answer) => answer.url().endsWith("/moves") && answer.ok()), ann.page.unroute(/moves$/)]);
  await ann.game();

  await ann.context.setOffline(true);
  await ann.see("No connection");
  await ann.context.setOffline(false);
  await ann.page.getByText("No connection").waitFor({ state: "hidden" });

  const script = () => ann.page.locator('script[src$="main.js"]').getAttribute("src");
  const old = await script();
  await Promise.all([ann.page.waitForEvent("load"), club.upgrade()]);
  assert.notEqual(await script(), old);
  assert.equal((await ann.playTiles(1)).moves, 12);

  club.tmge("club", "remove", "Ann");
  await ann.see("This club is for its members");
  await ann.audit("stranger");
});

// The host is no localhost, so the browser treats it as plain http on an office network.
const proxyPort = await freePort();
clubTest(
  "behind nginx under a path, two visitors join and play a match",
  async (club, t) => {
    const settings = path.join(club.folder, "nginx.conf");
    const documented = fs.readFileSync(path.join(import.meta.dirname, "../../docs/browser.md"), "utf8").match(/```nginx\n([^`]*)```/)[1];
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`).join(" ");
    fs.writeFileSync(
      settings,
      `daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
      http { access_log off; ${temporary} server { listen 127.0.0.1:${proxyPort}; ${documented.replace("8080", club.port)} } }`,
    );
    const nginx = spawn("nginx", ["-p", club.folder, "-c", settings, "-e", "stderr"], { env: { PATH: `${process.env.PATH}:/usr/sbin` } });
    t.after(() => nginx.kill());
    await once(nginx.stderr, "data"); // its first notice comes once it listens

    const ann = await club.join("Ann", phone);
    const bob = await club.invite("Nobody", { ...desktop, ...calm });
    await bob.go("play/");
    await bob.audit("open-join");
    await bob.page.getByRole("textbox").fill("Bob");
    await bob.press("Join");
    await bob.press("Make a link");
    assert.match(await bob.page.getByRole("textbox").inputValue(), /^http:\/\/club.test:\d+\/games\/join\//);
    await bob.audit("link");

    assert.ok((await ann.api("games", { game: "prs", against: "Bob", wins: 1 })).challenge);
    await bob.see("Ann challenges you");
    await bob.start({ game: "prs", against: "Ann" });
    await ann.page.waitForURL(/\/games\/play\/game\//);
    await ann.game();
    await ann.press("rock");
    await bob.see("Ann is waiting for you");
    await bob.audit("match-desktop");
    await bob.page.keyboard.press("s");
    await bob.see("Ann wins the match");
    await ann.press("Share");
    assert.match(await ann.page.getByRole("textbox").inputValue(), /Ann wins the match/);
  },
  "--open",
  "--url",
  `http://club.test:${proxyPort}/games`,
);
