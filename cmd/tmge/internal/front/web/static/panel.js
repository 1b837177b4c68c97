// One board with its gauges: the level, what is left to do, the moves or the clock, and Blitz's multiplier.

import { Board, spotsOf, tileName } from "./board.js";
import { cheer, showRounds } from "./cascade.js";
import { art, element, fill, write } from "./dom.js";

/** @import { Player, Score } from "./api.js" */
/** @import { Cell, Layout } from "./board.js" */
/** @import { Round } from "./cascade.js" */
/** @import { Motion } from "./motion.js" */

/** @typedef {{of: string, left: number, total: number, text: string}} Goal */
/**
 * @typedef {Layout & {
 *   level: number, levels: number, seat: number, points: number, target?: number, moves_left?: number, hints_left?: number,
 *   ms_allowed?: number, ms_left?: number, fresh?: boolean, hint?: Cell[], goals?: Goal[], colours: string,
 *   multipliers?: {value: number, ms: number}[], tip?: string, intro?: Intro, task?: string
 * }} View
 */
/** @typedef {{name: string, idea: string, stars: string, lesson?: Layout & {name: string, rule: string, moves: Event[]}}} Intro */
/**
 * @typedef {object} Event
 * @property {string} kind
 * @property {[Cell, Cell]} [swap]
 * @property {Round[]} [cascade]
 * @property {Round[]} [finale]
 * @property {Layout} [redealt]
 * @property {{cleared: boolean}} [ended]
 */

/** Puts the name of the tile that is drawn in place of its letter, as in "15 P tiles". @param {string} text */
export function nameTiles(text) {
  return text.replace(/\b([A-Z]) tile/g, (whole, letter) => tileName(letter) ?? whole);
}

/** @param {string} label @param {(Node | string)[]} content */
function gauge(label, ...content) {
  return element("div", { class: "gauge" }, element("small", {}, label), ...content);
}

export class Panel {
  /** @type {View | undefined} */
  view;
  #level = element("b");
  #points = element("span");
  #target = element("small");
  #limit = element("b", { role: "timer" });
  #limitGauge = gauge("", this.#limit);
  #goals = element("ul", { class: "goals" });
  #pointsGauge = gauge("Score", element("b", {}, this.#points, this.#target));
  #multiplier = element("b");
  #multiplierBar = element("i");
  #multiplierGauge = gauge("Multiplier", this.#multiplier, element("span", { class: "bar" }, this.#multiplierBar));
  #levelGauge = gauge("Level", this.#level);
  #bar = element("i");
  #heading = element("h2", { hidden: "" });
  #banner = element("p", { class: "banner", hidden: "" });
  #tip = element("p", { class: "tip" });
  #nextToBeat = element("p", { class: "chase" });
  #ticker = 0;
  /** The scores to beat. @type {Score[]} */
  toBeat = [];

  /** @param {Motion} motion @param {boolean} playable @param {string} [owner] Tells one of two boards from the other. */
  constructor(motion, playable, owner) {
    this.owner = owner;
    this.motion = motion;
    this.board = new Board(motion, playable);
    this.element = element(
      "div",
      { class: "panel" },
      element(
        "div",
        { class: "gauges" },
        this.#heading,
        this.#levelGauge,
        this.#multiplierGauge,
        this.#goals,
        this.#pointsGauge,
        this.#limitGauge,
        element("span", { class: "bar" }, this.#bar),
        this.#nextToBeat,
        this.#tip,
      ),
      element("div", { class: "well" }, element("div", { class: "tray" }, this.board.element, this.#banner)),
    );
    this.#multiplierGauge.hidden = true;
    this.#limitGauge.classList.add("limit");
  }

  /** Shows a view, or why there is none. A board that was not there before is dealt. @param {View | undefined} view */
  draw(view, cover = "") {
    const dealt = view?.board && (!this.view?.board || this.view.level !== view.level || this.view.seat !== view.seat);
    this.view = view;
    this.setBanner(cover);
    if (dealt) this.board.deal(spotsOf(view));
    else this.board.draw(spotsOf(view ?? {}));
    this.element.classList.toggle("unseen", !view);
    if (!view) return;
    this.board.mark("hinted", view.board && view.hint ? view.hint : []);
    write(this.#level, `${view.level}/${view.levels}`);
    write(this.#heading, this.owner ?? nameTiles(view.task ?? ""));
    write(this.#tip, view.task ? (view.tip ?? "") : "");
    this.#heading.hidden = !this.#heading.textContent;
    this.#levelGauge.hidden = view.levels < 2 || Boolean(view.goals); // the title names such a level
    this.#multiplierGauge.hidden = !view.multipliers;
    this.#pointsGauge.hidden = Boolean(view.goals ?? view.task);
    this.#limitGauge.hidden = !view.ms_allowed && view.moves_left === undefined;
    fill(
      this.#goals,
      ...(view.goals ?? []).map((goal) =>
        element("li", {}, art(goal.of), element("span", { class: "hidden" }, `${nameTiles(goal.text)}: `), element("b")),
      ),
    );
    this.#drawProgress(
      view.points,
      view.goals?.map(({ left }) => left),
    );
    this.#drawLimit(view.moves_left, view.ms_left ?? 0, 0);
  }

  /** Counts a player's clock down, if it runs. @param {Player} player @param {number} slowdown */
  runClock({ ms_left: left = 0, running }, slowdown) {
    clearInterval(this.#ticker);
    if (!this.view?.ms_allowed) return;
    const since = performance.now();
    const tick = () => this.#drawLimit(undefined, left, (performance.now() - since) / slowdown);
    tick();
    if (running) this.#ticker = setInterval(tick, 100);
  }

  /** @param {string} text */
  setBanner(text) {
    write(this.#banner, text);
    this.#banner.hidden = !text;
  }

  /** Shows words across the board for a moment. @param {string} text */
  async announce(text) {
    this.setBanner(text);
    this.motion.play(this.#banner, { transform: ["scale(.4)", "scale(1.1)", "none"], opacity: [0, 1, 1] }, 220);
    await this.motion.wait(850);
    this.setBanner("");
  }

  /** Shows what followed a swap, or the end of the time. @param {Event} event */
  async showOutcome({ kind, cascade = [], finale = [], redealt, ended }) {
    clearInterval(this.#ticker);
    let points = this.view?.points ?? 0;
    const scored = (/** @type {Round} */ round) => {
      points += round.points;
      this.#drawProgress(points, round.goals);
    };
    if (kind === "swap" && this.view?.moves_left) this.#drawLimit(this.view.moves_left - 1, 0, 0);
    if (kind === "timeout") this.#drawLimit(undefined, 0, 0);
    await showRounds(this.board, cascade, scored);
    if (!ended) cheer(this.board, cascade.length);
    else if (kind === "timeout" || this.view?.multipliers) await this.announce("Time’s up!");
    else if (kind === "swap") await this.announce(ended.cleared ? (this.view?.goals ? "Every goal is met!" : "Target reached!") : "Out of moves");
    if (finale.length > 0) this.motion.rate = Math.max(this.motion.rate, Math.min(1 + finale.length / 12, 3));
    await showRounds(this.board, finale, scored);
    if (redealt) await this.board.deal(spotsOf(redealt));
  }

  /** @param {number} points @param {number[]} [left] What is left of each goal. */
  #drawProgress(points, left) {
    const { target, goals } = this.view ?? {};
    write(this.#points, points);
    write(this.#target, target ? ` / ${target}` : "");
    const ahead = this.toBeat.find(({ score }) => score >= points);
    const passed = this.toBeat.at(-1);
    write(this.#nextToBeat, ahead ? `${ahead.name} · ${ahead.score}` : passed ? `✓ Beaten! ${passed.name} · ${passed.score}` : "");
    for (const [i, count] of (goals && left ? left : []).entries()) write(this.#goals.children[i].children[2], count || "✓");
    if (target) this.#bar.style.scale = `${Math.min(points / target, 1)} 1`;
    if (goals && left) this.#bar.style.scale = `${goals.reduce((sum, { total }, i) => sum + Math.max(1 - left[i] / total, 0), 0) / goals.length} 1`;
  }

  /** @param {number | undefined} moves @param {number} millis What the clock showed `elapsed` ago. @param {number} elapsed */
  #drawLimit(moves, millis, elapsed) {
    const left = Math.max(millis - elapsed, 0);
    write(this.#limitGauge.children[0], moves === undefined ? "Time" : "Moves");
    write(this.#limit, moves ?? (left < 10_000 ? (left / 1000).toFixed(1) : Math.ceil(left / 1000)));
    this.#limitGauge.classList.toggle("low", moves === undefined ? left < 5000 : moves <= 3);
    const { multipliers, ms_allowed: allowed = 1 } = this.view ?? {};
    if (!multipliers) return;
    this.#bar.style.scale = `${left / allowed} 1`;
    let stageEnds = 0;
    const current = multipliers.find(({ ms }) => {
      stageEnds += ms;
      return ms === 0 || elapsed < stageEnds;
    });
    write(this.#multiplier, `×${current?.value ?? 1}`);
    this.#multiplierBar.style.scale = `${current?.ms ? (stageEnds - elapsed) / Math.max(...multipliers.map(({ ms }) => ms)) : 0} 1`;
  }
}
