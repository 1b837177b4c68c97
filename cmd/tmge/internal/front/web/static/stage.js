// What every game's page has around its screen: the title, the players, a line of text, and cards.
// It shows the states of a game in order, each after the moves that led to it.

import { art, button, byID, element, fill, write } from "./dom.js";
import { screenFor } from "./games.js";
import { root } from "./live.js";
import { Motion } from "./motion.js";
import { celebrate, resultCard } from "./result.js";

/** @import { Game, Player } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Screen } from "./games.js" */
/** @import { Session } from "./session.js" */

export class Stage {
  motion = new Motion();
  /** Takes the player's moves. A replay has none. @type {Pick<Session, "play" | "clock" | "start" | "open"> | undefined} */
  session;
  /** True while moves are being animated. */
  busy = false;
  /** @type {Game | undefined} */
  #game;
  /** @type {Screen | undefined} */
  #screen;
  /** @type {Game[]} */
  #waiting = [];
  #cardID = "";
  #cardWanted = false;
  #countdown = 0;

  /** Shows a game's steps, and then the game, once the earlier ones have been shown. @param {Game} game */
  async update(game) {
    this.#waiting.push(game);
    if (this.busy) return;
    this.#setBusy(true);
    try {
      for (let next = this.#waiting.shift(); next; next = this.#waiting.shift()) {
        // A watcher who has fallen behind catches up.
        const behind = this.#waiting.filter((later) => later.steps).length;
        if (behind > 1) this.motion.rate = Math.max(this.motion.rate, behind > 6 ? Infinity : 3);
        for (const step of next.steps ?? []) {
          this.#closeCard();
          await this.#screen?.animate(step, next);
        }
        this.#game = next;
      }
    } finally {
      this.motion.rate = 1;
      this.#setBusy(false);
      this.redraw();
    }
  }

  /** @param {boolean} busy */
  #setBusy(busy) {
    this.busy = busy;
    byID("screen").ariaBusy = String(busy);
  }

  /** Draws the latest game at rest. */
  redraw() {
    const game = this.#game;
    if (!game || this.busy) return;
    if (this.#screen?.element.dataset.game !== `${game.game} ${game.race}`) {
      this.#screen = screenFor(this, game);
      this.#screen.element.dataset.game = `${game.game} ${game.race}`;
      fill(byID("screen"), this.#screen.element);
    }
    document.title = game.title;
    byID("screen").dataset.shows = `${game.key} ${game.moves}`;
    const remarks = [game.slowdown && "relaxed", game.watchers && `${game.watchers} watching`].filter(Boolean);
    write(byID("title"), [game.event ? `${game.event.name}: ${game.title}` : game.title, ...remarks].join(" · "));
    this.#showNotice(game.notice ?? "");
    byID("resign").hidden = !game.can_resign;
    fill(byID("players"), ...(game.players.length > 1 && !game.view?.knights ? game.players.map((_, i) => playerOf(game, i)) : []));
    this.#cardWanted = false;
    this.#screen.show(game);
    if (game.stopped) this.#showStopped(game);
    else if (game.result) this.#showResult(game);
    if (!this.#cardWanted) this.#closeCard();
  }

  /** Shows a notice, and counts down if it ends in "(N s)." @param {string} text */
  #showNotice(text) {
    clearTimeout(this.#countdown);
    const [, before = text, seconds] = text.match(/^(.*) \((\d+) s\)\.$/) ?? [];
    if (byID("notice").firstChild?.textContent !== before) fill(byID("notice"), before, before && element("span", { "aria-hidden": "true" }));
    const count = (/** @type {number} */ left) => {
      byID("notice").lastElementChild?.replaceChildren(left >= 0 ? ` (${left} s)` : "");
      if (left > 0) this.#countdown = setTimeout(count, 1000, left - 1);
    };
    count(Number(seconds));
  }

  /** Writes the line below the game. @param {string} text */
  say(text, alarming = false) {
    write(byID("line"), text);
    byID("line").classList.toggle("alarming", alarming);
  }

  /**
   * Covers the game with a card, until it is next drawn without one. It returns whether the card is new.
   * @param {string} id Tells cards apart, so that one that stays is not built again.
   * @param {() => Child[]} build
   */
  card(id, build) {
    this.#cardWanted = true;
    if (id === this.#cardID) return false;
    const card = element("section", { class: "card" }, ...build());
    const opening = this.#cardID === "";
    this.#cardID = id;
    fill(byID("cover"), card);
    byID("screen").inert = true;
    card.querySelector("h2")?.after(element("span", { class: "hidden", role: "alert" }, card.querySelector("h2")?.textContent ?? ""));
    /** @type {HTMLElement | null} */ (card.querySelector(".primary"))?.focus({
      preventScroll: true,
      focusVisible: matchMedia("(hover: hover)").matches,
    });
    if (opening) this.motion.play(card, { transform: ["translateY(1rem) scale(.92)", "none"], opacity: [0, 1] }, 200);
    return opening;
  }

  #closeCard() {
    if (this.#cardID === "") return;
    this.#cardID = "";
    fill(byID("cover"));
    byID("screen").inert = false;
  }

  /** @param {string[]} rules */
  setRules(rules) {
    fill(byID("rules-text"), ...rules.map((rule) => element("li", {}, rule)));
    byID("help").hidden = false;
  }

  /** @param {string} reason */
  showFailure(reason) {
    this.#game = undefined;
    this.showMessage("?", "No game here", reason);
  }

  /** @param {Game} game */
  #showStopped(game) {
    const retry = game.seat > 0 && button("Play here", () => this.session?.open(), { class: "primary" });
    this.showMessage("rest", game.seat > 0 ? "The game has stopped here" : "Nothing to watch", game.stopped ?? "", retry);
  }

  /** @param {string} picture @param {string} title @param {string} text @param {Child} [action] */
  showMessage(picture, title, text, action) {
    const home = element("a", { class: action ? "button" : "button primary", href: new URL("play/", root).href }, "Home");
    this.card(text, () => [
      art(picture, "emblem"),
      element("h2", {}, title),
      element("p", {}, text),
      element("div", { class: "actions" }, action, home),
    ]);
  }

  /** @param {Game} game */
  #showResult(game) {
    const id = JSON.stringify([game.key, game.result, game.id]);
    if (this.card(id, () => resultCard(this, game)) && (game.result?.success || game.result?.achievements)) celebrate(this.motion, byID("cover"));
  }
}

/** Returns a player's name and score, and in a race how far they are. @param {Game} game @param {number} i */
function playerOf(game, i) {
  const player = game.players[i];
  const toMove = player.may_move && !game.race && !game.players[1 - i].may_move;
  return element(
    "li",
    { class: `seat-${i + 1} ${game.seat === i + 1 ? "own" : ""}`, "aria-current": String(toMove) },
    element("bdi", {}, player.name),
    element("b", {}, game.family === "throws" ? String(player.wins ?? 0) : player.level ? String(player.score) : ""),
    game.race && !game.over && progressOf(player, game.players[1 - i]),
  );
}

/** Without a target, a player's bar is their share of the points. @param {Player} player @param {Player} rival */
function progressOf({ status, level, points = 0, target, score }, rival) {
  const [value, max] = target ? [points, target] : [score, Math.max(score + rival.score, 1)];
  const bar = element("progress", { max: String(max), value: String(value), "aria-hidden": "true" });
  const text = target ? `Level ${level}: ${points} of ${target}` : score > rival.score && `Ahead by ${score - rival.score}`;
  return element("small", {}, ...(status ? [status] : level ? [bar, text] : []));
}
