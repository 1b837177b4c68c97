// The screen of every tile game: one panel, or two for someone who watches a race.

import { Board, spotsOf } from "./board.js";
import { showRounds } from "./cascade.js";
import { art, button, element, write } from "./dom.js";
import { listen, moveOf } from "./gestures.js";
import { Motion, reducedMotion } from "./motion.js";
import { nameTiles, Panel } from "./panel.js";

/** @import { Cell } from "./board.js" */
/** @import { Event, Intro, View } from "./panel.js" */
/** @import { Stage } from "./stage.js" */
/** @typedef {import("./api.js").Game<View, Event>} Game */

const controls = matchMedia("(pointer: coarse)").matches
  ? "Swipe a tile, or tap two, to line up three of a kind."
  : "Drag a tile to line up three of a kind, or use the arrows and Space.";

export class TileScreen {
  #stage;
  #game;
  #panels;
  #hint = button([art("bulb"), element("span")], () => this.#stage.session?.play("hint"), { "data-key": "i" });
  #pause = button("Pause", () => this.#stage.session?.clock(false), { "data-key": "p" });
  #skip = button("Skip", () => (this.#stage.motion.rate = Infinity), { "data-key": "s", hidden: "" });
  /** The swap that is shown before the server has answered. @type {{move: string, shown: Promise<void>} | undefined} */
  #pending;
  /** A swap that was made during a cascade, with the tiles that it was meant for. @type {{from: Cell, to: Cell, tiles: string} | undefined} */
  #queuedSwap;
  /** The game whose introduction was dismissed, and the move after which the clock was last started. */
  #introduced = "";
  #clockStarted = "";
  /** How the last level ended, for the card before the next. */
  #lastEnd = "";

  /** @param {Stage} stage @param {Game} game */
  constructor(stage, game) {
    this.#stage = stage;
    this.#game = game;
    const playing = game.seat > 0;
    this.#panels = game.race && !playing ? game.players.map(({ name }) => new Panel(stage.motion, false, name)) : [new Panel(stage.motion, playing)];
    const tools = element("div", { class: "tools" }, this.#hint, this.#pause, this.#skip);
    this.element = element("div", { class: `tiles boards-${this.#panels.length}` }, ...this.#panels.map((panel) => panel.element));
    if (playing && !game.view?.task) this.element.append(tools);
    if (!playing) return;
    listen(this.#panels[0].board, (from, to) => this.#swap(from, to));
    stage.say(controls);
  }

  /** @param {Game} game */
  show(game) {
    // After one timed game, the next starts at once.
    const again = game.key !== this.#game.key && game.view?.levels === 1 && !game.race;
    if (game.key !== this.#game.key) {
      this.#lastEnd = "";
      this.#panels[0].draw(undefined);
      this.#stage.say("");
    }
    this.#game = game;
    for (const [i, panel] of this.#panels.entries()) {
      const view = (this.#panels.length > 1 ? game.players[i].view : game.view) ?? undefined;
      const player = game.players[this.#panels.length > 1 ? i : (view?.seat ?? 1) - 1];
      if (this.#pending) continue;
      panel.toBeat = game.to_beat ?? [];
      panel.draw(view, view || game.seat > 0 ? "" : player.status);
      panel.runClock(player, game.slowdown ?? 1);
    }
    if (game.seat > 0 && game.view) this.#showTurn(game, game.view, again);
  }

  /** @param {Game} game @param {View} view @param {boolean} again */
  #showTurn(game, view, again) {
    const [stage, held] = [this.#stage, this.#queuedSwap];
    this.#queuedSwap = undefined;
    write(this.#hint.children[1], `Hint (${view.hints_left ?? 0})`);
    this.#hint.hidden = view.hints_left === undefined;
    this.#hint.disabled = !game.legal.includes("hint");
    this.#pause.hidden = !game.can_pause;
    this.#skip.hidden = true;
    if (!game.players[game.seat - 1].may_move || game.stopped) return;
    const turn = `${game.key} ${game.moves}`;
    if (again && !view.board) {
      stage.session?.clock(true);
    } else if (!view.board) {
      stage.card(turn, () => this.#clockCard(view));
    } else if (view.intro && this.#introduced !== game.key) {
      stage.card(turn, () => this.#introCard(view, /** @type {Intro} */ (view.intro)));
    } else if (held?.tiles === this.#tilesAt(held?.from, held?.to) && held) {
      this.#swap(held.from, held.to);
    } else if (this.#clockStarted !== turn && !this.#pending) {
      this.#clockStarted = turn;
      stage.session?.clock(true);
    }
  }

  /** @param {(Cell | undefined)[]} cells */
  #tilesAt(...cells) {
    const { board, view } = this.#panels[0];
    return [view?.level, ...cells.map((cell) => cell && board.spots[cell[0]]?.[cell[1]]?.tile)].join();
  }

  /** Shows a swap at once, and takes it back if the server refuses it. @param {Cell} from @param {Cell} to */
  async #swap(from, to) {
    const [stage, { board, view }] = [this.#stage, this.#panels[0]];
    if (stage.busy || this.#pending) {
      if (view?.seat === this.#game.seat) this.#queuedSwap = { from, to, tiles: this.#tilesAt(from, to) };
      stage.motion.rate = Math.max(stage.motion.rate, 3);
      return;
    }
    if (this.#game.legal.length === 0) return;
    const pending = { move: moveOf(from, to), shown: board.swap(from, to) };
    this.#pending = pending;
    board.mark("hinted", []);
    const taken = await stage.session?.play(pending.move);
    await pending.shown;
    if (this.#pending !== pending) return;
    if (!taken) await board.swap(to, from);
    if (stage.busy) return; // the move is among those waiting to be shown
    this.#pending = undefined;
    stage.motion.rate = 1;
    stage.redraw();
  }

  /** @param {import("./api.js").Step<View, Event>} step @param {Game} game */
  async animate({ seat, text, event, view }, game) {
    const [stage, pending] = [this.#stage, this.#pending];
    const panel = this.#panels[seat - 1] ?? this.#panels[0];
    const { board } = panel;
    this.#pending = undefined;
    this.#skip.hidden = seat === game.seat;
    if (board.size > 0) {
      await pending?.shown;
      if (event.swap && event.kind === "swap" && pending?.move !== moveOf(...event.swap)) {
        board.draw(spotsOf(panel.view ?? {}));
        board.mark("picked", event.swap);
        await stage.motion.wait(game.players[seat - 1].computer || !stage.session ? 350 : 0);
        board.mark("picked", []);
        await board.swap(...event.swap);
      }
      await panel.showOutcome(event);
    }
    stage.say(panel.view?.task ? nameTiles(text) : text);
    if (panel.view?.task) await stage.motion.wait(600); // before the puzzle's board is put back
    if (event.ended) [this.#lastEnd, this.#queuedSwap] = [text, undefined];
    if (!view) return;
    const newTurn = event.ended && view.board && (view.level !== panel.view?.level || view.seat !== panel.view.seat);
    if (event.ended && seat === game.seat) stage.motion.rate = 1;
    panel.draw(view);
    if (newTurn) await panel.announce(view.seat === game.seat || game.race ? `Level ${view.level}` : `${game.players[view.seat - 1].name} to play`);
  }

  /** The card that hides the board while its clock is stopped. @param {View} view */
  #clockCard(view) {
    const millis = this.#game.players[this.#game.seat - 1].ms_left ?? 0;
    const seconds = Math.ceil(millis / 1000);
    const begun = !view.fresh || millis < (view.ms_allowed ?? 0);
    const task = view.target
      ? `Score ${view.target - view.points} ${begun ? "more " : ""}in ${seconds} seconds.`
      : `Score all you can in ${seconds} seconds.`;
    return [
      element("p", { class: "samples" }, ...[...view.colours].map((colour) => art(colour))),
      element("h2", {}, begun ? "Paused" : view.levels > 1 ? `Level ${view.level} of ${view.levels}` : "Ready?"),
      element("p", { class: "task" }, task),
      element("p", {}, !begun && this.#lastEnd ? this.#lastEnd : controls),
      view.tip && element("small", {}, view.tip),
      element(
        "div",
        { class: "actions" },
        button(begun ? "Go on" : "Start the clock", () => this.#stage.session?.clock(true), { class: "primary", "data-key": "p" }),
      ),
    ];
  }

  /** The card before a level with goals. @param {View} view @param {Intro} intro */
  #introCard(view, { name, idea, stars, lesson }) {
    const start = () => {
      this.#introduced = this.#game.key;
      this.#stage.say(view.level === 1 ? controls : idea);
      this.#stage.redraw();
    };
    return [
      element("small", {}, `Level ${view.level} of ${view.levels}`),
      element("h2", {}, name),
      lesson
        ? element("div", { class: "lesson" }, demonstrate(lesson), element("p", {}, element("b", {}, `New: ${lesson.name}`), lesson.rule))
        : element("p", {}, idea),
      element("ul", { class: "tasks" }, ...(view.goals ?? []).map((goal) => element("li", {}, art(goal.of), nameTiles(goal.text)))),
      element("small", {}, `You have ${view.moves_left} moves. ${stars}`),
      element("div", { class: "actions" }, button("Play", start, { class: "primary" })),
    ];
  }
}

/** Returns a small board that plays a lesson's swaps a few times. @param {NonNullable<Intro["lesson"]>} lesson */
function demonstrate(lesson) {
  const motion = new Motion();
  const board = new Board(motion, false);
  const reset = () => {
    board.draw(spotsOf(lesson));
    board.mark("hinted", lesson.moves[0].swap ?? []);
  };
  motion.rate = 0.5;
  reset();
  (async () => {
    for (let shown = 0; shown < 4 && !reducedMotion.matches; shown++) {
      for (const { swap, cascade = [] } of lesson.moves) {
        board.mark("hinted", swap ?? []);
        await motion.wait(450);
        if (!swap || !board.element.isConnected) return;
        board.mark("hinted", []);
        await board.swap(...swap);
        await showRounds(board, cascade, () => {});
      }
      await motion.wait(450);
      reset();
    }
  })();
  return element("div", { class: "tray" }, board.element);
}
