// One person's browser: what a finger, a mouse and an eye do on the club's pages.

import assert from "node:assert/strict";
import path from "node:path";
import axe from "axe-core";

export class Visitor {
  errors = [];

  constructor(context, page, root, device) {
    Object.assign(this, { context, page, root, device });
    page.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
    page.on("pageerror", (error) => this.errors.push(error.stack));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && this.errors.push(message.text()));
  }

  async secondTab() {
    const tab = new Visitor(this.context, await this.context.newPage(), this.root, this.device);
    await tab.page.goto(this.page.url());
    return tab;
  }

  go(address) {
    return this.page.goto(this.root + address);
  }

  /** Taps or clicks the button or link with this name. */
  press(name, within = this.page) {
    const wanted = { name, exact: true };
    const control = within.getByRole("button", wanted).or(within.getByRole("link", wanted)).first();
    return this.device.hasTouch ? control.tap() : control.click();
  }

  see(text) {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Calls the API as the page would. */
  api(address, body) {
    const call = async ([url, body]) => (await fetch(url, body && { method: "POST", body: JSON.stringify(body) })).json();
    return this.page.evaluate(call, [`${this.root}api/v1/${address}`, body]);
  }

  async start(options) {
    const { key, error } = await this.api("games", options);
    assert.ok(key, error);
    await this.go(`play/game/${key}`);
  }

  /** Returns the game as the server has it, once the page has shown as much. */
  async game() {
    await this.page.locator("[data-shows]").waitFor({ state: "attached" });
    const game = await this.api(`games/${this.page.url().split("/").pop()}`);
    const shown = ({ key, moves }) => {
      const { ariaBusy, dataset } = document.getElementById("screen");
      return ariaBusy === "false" && (dataset.shows.split(" ")[0] !== key || Number(dataset.shows.split(" ")[1]) >= moves);
    };
    await this.page.waitForFunction(shown, game);
    return game;
  }

  /** Returns the rows of the board that the page shows. */
  async board() {
    const tiles = await this.page.locator("#screen .cell").evaluateAll((all) => all.map((tile) => tile.dataset.tile[0]));
    return tiles.join("").match(new RegExp(`.{${Math.sqrt(tiles.length)}}`, "g"));
  }

  /** Returns the middles of a swap's two cells. */
  async places(move) {
    const [row, col, direction] = move.split(" ");
    const box = await this.page.locator(`#screen [data-cell="${row} ${col}"]`).boundingBox();
    const [across, down] = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] }[direction];
    return [0, 1].map((cells) => ({ x: box.x + box.width * (0.5 + cells * across), y: box.y + box.height * (0.5 + cells * down) }));
  }

  /** Makes a swap with a finger, or on a desktop with the mouse. */
  async swipe(move) {
    const [from, to] = await this.places(move);
    if (!this.device.hasTouch) {
      const { mouse } = this.page;
      await mouse.move(from.x, from.y);
      await mouse.down();
      await mouse.move(to.x, to.y);
      return mouse.up();
    }
    this.devtools ??= await this.context.newCDPSession(this.page);
    for (const [type, ...touchPoints] of [["touchStart", from], ["touchMove", to], ["touchEnd"]]) {
      await this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  }

  /** Does something that sends a move, and waits for the answer. */
  async move(act) {
    const [answer] = await Promise.all([this.page.waitForResponse(/\/moves$/), act()]);
    return answer.status();
  }

  /** Plays a tile game by swipes, at most so many, and checks each board against the server's. */
  async playTiles(swaps = Infinity) {
    for (let made = 0; ; ) {
      const game = await this.game();
      if (game.result || made === swaps) return game;
      if (!game.view.board || (await this.page.locator("#cover .primary").count()) > 0) {
        await this.press(/^(Play|Start the clock|Go on)$/);
        await this.page.locator("#cover .card").waitFor({ state: "detached" });
        continue;
      }
      if (!game.view.ms_allowed) assert.deepEqual(await this.board(), game.view.board);
      await this.move(() => this.swipe(game.legal.at(game.legal.at(-1) === "hint" ? -2 : -1)));
      made++;
    }
  }

  /** Runs axe-core, checks that nothing is wider than the window, and with SHOTS set keeps a picture in that folder. */
  async audit(name) {
    await this.page.evaluate(() =>
      Promise.all(
        document
          .getAnimations()
          .filter((a) => a.effect.target?.closest("#cover"))
          .map((a) => a.finished.catch(() => {})),
      ),
    );
    if (process.env.SHOTS) await this.page.screenshot({ path: path.join(process.env.SHOTS, `${name}.png`) });
    await this.page.evaluate(`if (!window.axe) { ${axe.source} }`);
    const { violations } = await this.page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${name}: ${id}: ${html}`)),
      [],
    );
    assert.ok((await this.page.evaluate(() => document.documentElement.scrollWidth)) <= this.page.viewportSize().width, `${name} is too wide`);
  }
}
