// The screen of Paper, Rock, Scissors.

import { art, button, element, write } from "./dom.js";

/** @import { Stage } from "./stage.js" */
/** @typedef {{throws?: [string, string], winner?: number}} Event Empty until both throws are in. */
/** @typedef {import("./api.js").Game<object, Event>} Game */

const roundsShown = 8;

export class ThrowScreen {
  #stage;
  #game;
  #hands = [art("?", "hand"), art("?", "hand")];
  #verdict = element("h2");
  #rounds = element("ol", { class: "rounds", "aria-label": "The last rounds" });
  #buttons = ["paper", "rock", "scissors"].map((move) => button([art(move), move], () => this.#throw(move), { "data-key": move[0] }));
  #throwing = false;

  /** @param {Stage} stage @param {Game} game */
  constructor(stage, game) {
    this.#stage = stage;
    this.#game = game;
    const hands = element("div", { class: "hands" }, this.#hands[0], element("b", {}, "v"), this.#hands[1]);
    const choices = game.seat > 0 && element("div", { class: "choices three" }, ...this.#buttons);
    this.element = element("div", { class: "throws" }, element("div", { class: "ring-side" }, this.#verdict, hands, this.#rounds), choices);
    write(this.#verdict, game.wins ? `First to ${game.wins}` : game.seat > 0 ? "Your throw" : "Paper, rock, scissors");
  }

  /** @param {Game} game */
  show(game) {
    this.#game = game;
    // Outside a match each round is a game, and the next throw starts another.
    const open = game.legal.length > 0 || (game.again && !game.result);
    for (const choice of this.#buttons) choice.ariaDisabled = String(!open);
  }

  /** @param {string} move */
  async #throw(move) {
    const { session, motion, busy } = this.#stage;
    if (busy) motion.rate = Infinity;
    if (this.#throwing || busy || this.#buttons[0].ariaDisabled === "true") return;
    this.#throwing = true;
    this.#setHands([move, "?"]);
    write(this.#verdict, "…");
    const { over, again } = this.#game;
    if (!over || (again && (await session?.start(again)))) await session?.play(move);
    this.#throwing = false;
  }

  /** @param {string[]} throws One's own first. */
  #setHands(throws) {
    for (const [i, hand] of this.#hands.entries()) {
      hand.dataset.art = throws[i];
      hand.classList.remove("beaten");
    }
  }

  /** @param {import("./api.js").Step<object, Event>} step @param {Game} game */
  async animate({ text, event: { throws, winner = 0 } }, game) {
    if (!throws) return;
    const { motion } = this.#stage;
    const left = game.seat === 2 ? 1 : 0;
    const [own, other] = [throws[left], throws[1 - left]];
    const tilt = (/** @type {number} */ i) => `translateY(-16%) rotate(${i ? 14 : -14}deg)`;
    this.#setHands([game.seat > 0 ? own : "?", "?"]);
    await Promise.all(this.#hands.map((hand, i) => motion.play(hand, { transform: ["none", tilt(i), "none"] }, 170, { iterations: 2 })));
    this.#setHands([own, other]);
    const won = winner === 0 ? -1 : winner - 1 === left ? 0 : 1;
    this.#hands[1 - won]?.classList.add("beaten");
    const mine = ["A tie", "You win!", "You lose"][won + 1];
    write(this.#verdict, game.seat > 0 || winner === 0 ? mine : `${game.players[winner - 1].name} wins`);
    this.#stage.say(text);
    this.#rounds.append(
      element("li", { class: ["tied", "won", "lost"][won + 1], "aria-label": text }, art(own), element("b", {}, "=✓✗"[won + 1]), art(other)),
    );
    if (this.#rounds.children.length > roundsShown) this.#rounds.firstChild?.remove();
    if (won >= 0) await motion.play(this.#hands[won], { transform: ["none", `translateX(${won ? -55 : 55}%) scale(1.25)`, "none"] }, 320);
    if (game.result || !this.#stage.session) await motion.wait(700);
  }
}
