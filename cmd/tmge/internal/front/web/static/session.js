// A player's or a watcher's side of one game: it sends moves, and hands each new state to the
// stage once, whether it came as an answer or on the stream.

import { Refusal, request } from "./api.js";
import { stream, toast } from "./live.js";

/** @import { Game, Options } from "./api.js" */
/** @import { Stage } from "./stage.js" */

export class Session {
  /** The latest state, which the stage may not have reached yet. @type {Game | undefined} */
  game;
  #key;
  #stage;
  /** Requests go one at a time, so that they arrive in order. @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * @param {Stage} stage
   * @param {string} key The game to play. Without one, the session watches what the stream sends.
   */
  constructor(stage, key) {
    this.#stage = stage;
    this.#key = key;
    let greeted = false;
    stream.addEventListener("idle", (event) => stage.showFailure(/** @type {CustomEvent} */ (event).detail.text));
    stream.addEventListener("hello", () => {
      if (this.game) this.game.version = 0; // a server that was restarted counts anew
      // Fetching a game takes its seat, so do not refetch one that another connection has taken over.
      if (key && greeted && !this.game?.stopped && !this.game?.over) this.open();
      greeted = true;
    });
    stream.addEventListener("game", (event) => {
      const game = /** @type {CustomEvent<Game>} */ (event).detail;
      if (key ? game.key === this.#key : game.seat === 0) this.#receive(game);
    });
    if (key) this.open();
  }

  /** Takes the seat, and shows the game as the server has it. */
  open() {
    return this.#enqueue(() => this.#fetch());
  }

  /** Makes a move, and reports whether the server took it. @param {string} move */
  play(move) {
    const after = this.game?.moves;
    return this.#enqueue(() => this.#post("moves", { move, after }));
  }

  /** Starts or pauses the clock. @param {boolean} running */
  clock(running) {
    return this.#enqueue(() => this.#post("clock", { running }));
  }

  /** Goes on to another game on this page, or challenges someone to it. @param {Options} options */
  start(options) {
    return this.#enqueue(async () => {
      const answer = await request("api/v1/games", options);
      if (!answer.key) return toast(answer.challenge);
      this.#adopt(answer);
    });
  }

  async #fetch() {
    try {
      this.#adopt(await request(this.path()));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#stage.showFailure(error.message);
      if (this.game?.wins && !this.game.players[1].computer) await this.#askToGoOn(this.game);
    }
  }

  /** A match whose table is gone goes on when both ask for it, as the rival's page does too. @param {Game} match */
  async #askToGoOn({ game, wins, players, seat, event }) {
    const answer = await request("api/v1/games", { game, wins, against: players[2 - seat].name, event: event?.name });
    if (answer.key) this.#adopt(answer);
    else this.#stage.showMessage("rest", "The match goes on when both are here", answer.challenge);
  }

  /** @param {string} what @param {object} body */
  async #post(what, body) {
    this.#receive(await request(`${this.path()}/${what}`, body));
  }

  /** Where the game is fetched from. */
  path() {
    return `api/v1/games/${encodeURIComponent(this.#key)}`;
  }

  /** @param {Game} game */
  #adopt(game) {
    this.#key = game.key;
    if (location.pathname.includes("/play/game/")) history.replaceState(null, "", encodeURIComponent(game.key));
    this.#receive(game);
  }

  /** @param {Game} game */
  #receive(game) {
    if (game.rules) this.#stage.setRules(game.rules);
    if (this.game && game.version <= this.game.version) return;
    this.game = game;
    this.#stage.update(game);
  }

  /** Runs a request after the earlier ones, and reports whether it succeeded. @param {() => Promise<void>} send */
  #enqueue(send) {
    const result = this.#last.then(send).then(
      () => true,
      async (error) => {
        if (!(error instanceof Refusal)) throw error;
        // After a conflict or a restart, the server knows better how the game stands.
        if (error.status === 409 || error.status === 404) await this.#fetch();
        if (error.status !== 409) this.#stage.say(error.message, true);
        return false;
      },
    );
    this.#last = result.catch(() => {});
    return result;
  }
}

/** Plays puzzles, which the server sends in the form of games of one swap. */
export class PuzzleSession extends Session {
  /** @override */
  path() {
    return "play/puzzle/current";
  }

  /** @override */
  start() {
    return this.open();
  }

  /** @override */
  async clock() {
    return true;
  }
}
