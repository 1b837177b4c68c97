// The screen of KnightFight and Melee: two knights, and the choices that the server offers.

import { art, button, element, fill, write } from "./dom.js";

/** @import { Motion } from "./motion.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @typedef {object} Knight
 * @property {string} name
 * @property {string} [weapon]
 * @property {string} [armor]
 * @property {number} hitpoints
 * @property {number} [max_hitpoints] Missing until it is known.
 * @property {number} [stamina]
 * @property {number} [max_stamina]
 * @property {number} [hue] Of its plume and shield, in degrees from red.
 */
/** @typedef {{move: string, label: string, detail?: string}} Choice */
/** @typedef {{knights: Knight[], question?: string, choices?: Choice[], name?: string, rounds?: string[][], heading?: string}} View */
/** @typedef {{strikes?: {seat: number, damage: number, left: number}[], choices?: string[], damage?: number[]}} Event */
/** @typedef {import("./api.js").Game<View, Event>} Game */

/** Returns the name of the picture of a weapon, an armor or a choice. @param {string} name */
const pictureOf = (name) => name.toLowerCase().replace(" ", "-");

/** The pictures of the moves that choose none of those. @type {Record<string, string>} */
const movePictures = { "opponent generated": "?", "opponent defined": "knight", begin: "strike" };

class Fighter {
  #name = element("bdi");
  #arms = element("small");
  #hitpoints = element("b");
  #bar = element("i");
  #stamina = element("span", { class: "stamina", role: "img" });
  #body = art("knight");
  #colours = art("colours");
  #weapon = art("", "weapon");
  #figure = element("div", { class: "figure" }, this.#body, this.#weapon, this.#colours);
  #most = 0;
  plate = element("div", { class: "plate" }, this.#name, this.#hitpoints, element("span", { class: "bar" }, this.#bar), this.#arms, this.#stamina);
  place = element("div", { class: "place" }, element("div", { class: "facing" }, this.#figure));

  /** @param {Motion} motion */
  constructor(motion) {
    this.motion = motion;
  }

  /** @param {Knight} knight @param {number} seat */
  draw({ name, weapon = "", armor, hitpoints, max_hitpoints: most = 0, stamina = 0, max_stamina: pips = 0, hue }, seat) {
    write(this.#name, name);
    write(this.#arms, [weapon, armor].filter(Boolean).join(", ") || "\u00a0");
    this.#body.dataset.art = pictureOf(armor ?? "knight");
    this.#weapon.dataset.art = pictureOf(weapon);
    this.#colours.style.filter = `hue-rotate(${hue ?? (seat === 1 ? 225 : 0)}deg)`;
    this.#stamina.hidden = pips === 0;
    this.#stamina.ariaLabel = `${stamina} of ${pips} stamina`;
    fill(this.#stamina, ...Array.from({ length: pips }, (_, i) => art("bolt", i < stamina ? "" : "unearned")));
    this.#most = most;
    this.#setHitpoints(hitpoints);
  }

  /** @param {number} left */
  #setHitpoints(left) {
    write(this.#hitpoints, this.#most ? left : "?");
    this.#bar.style.scale = `${this.#most ? left / this.#most : 1} 1`;
    this.plate.classList.toggle("low", left * 4 <= this.#most && this.#most > 0);
    this.#figure.classList.toggle("fallen", left === 0 && this.#most > 0);
  }

  /** Animates a choice. Its blow lands half way through. @param {string} choice @param {number} duration */
  async act(choice, duration) {
    const poses = {
      strike: ["translateX(-6%)", "translateX(42%) rotate(6deg)"],
      smash: ["translate(14%, -32%) rotate(-10deg)", "translateX(46%) rotate(12deg)"],
      guard: ["translateX(-6%) scale(1.04, .92)", "translateX(-8%) scale(1.04, .92)"],
    }[choice] ?? ["scale(1.03, .94)", "scale(.98, 1.04)"];
    const offset = [0, 0.3, 0.5, 1];
    if (choice === "strike" || choice === "smash")
      this.motion.play(this.#weapon, { transform: ["none", "rotate(-60deg)", "rotate(75deg)", "none"], offset }, duration);
    await Promise.all([this.motion.play(this.#figure, { transform: ["none", ...poses, "none"], offset }, duration), this.motion.wait(duration)]);
  }

  /** Shows what a knight chose, above its head. @param {string} choice */
  async reveal(choice) {
    const bubble = element("p", { class: "bubble" }, art(choice), choice);
    this.place.append(bubble);
    this.motion.play(bubble, { transform: ["scale(0)", "scale(1.15)", "none"] }, 180);
    await this.motion.wait(1100);
    bubble.remove();
  }

  /** @param {number} damage @param {number} left */
  hurt(damage, left) {
    this.#setHitpoints(left);
    if (damage === 0) return;
    this.motion.play(this.place, { transform: ["none", "translateX(-5%)", "translateX(4%)", "none"], opacity: [1, 0.4, 1] }, 220);
    this.motion.flash(this.place, art("sparks"), { transform: ["scale(.2)", "scale(1.3)"], opacity: [1, 1, 0] }, 380);
    this.motion.flash(
      this.place,
      element("b", { class: "points" }, `−${damage}`),
      { transform: ["scale(.6)", "translateY(-35%) scale(1.2)"], opacity: [1, 1, 0] },
      800,
    );
  }
}

export class FightScreen {
  #stage;
  /** Indexed by seat. The player's own knight is drawn on the left. */
  #fighters;
  #heading = element("p", { class: "heading" });
  #rounds = element("ol", { class: "rounds", "aria-label": "The last rounds" });
  #question = element("p", { class: "question", role: "status" });
  #choices = element("div", { class: "choices" });
  #offered = "";

  /** @param {Stage} stage @param {Game} game */
  constructor(stage, game) {
    this.#stage = stage;
    this.#fighters = game.players.map(() => new Fighter(stage.motion));
    const [left, right] = game.seat === 2 ? this.#fighters.toReversed() : this.#fighters;
    const lists = element("div", { class: "lists" }, left.plate, right.plate, this.#heading, left.place, right.place);
    this.element = element("div", { class: "fight" }, lists, element("div", { class: "orders" }, this.#rounds, this.#question, this.#choices));
  }

  /** @param {Game} game */
  show(game) {
    if (!game.view) return;
    const { question = "", choices = [], name } = game.view;
    this.#drawView(game.view, game.seat);
    write(this.#question, question);
    const offered = JSON.stringify([game.key, game.moves, game.legal, choices]);
    if (offered === this.#offered) return;
    this.#offered = offered;
    const hadFocus = this.#choices.contains(document.activeElement);
    fill(this.#choices, ...(name === undefined ? choices.map((choice, i) => this.#choice(choice, i, game)) : [this.#nameForm(name)]));
    this.#choices.inert = false;
    if (hadFocus) this.#choices.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {View} view @param {number} seat */
  #drawView({ knights, rounds = [], heading = "" }, seat) {
    for (const [i, knight] of knights.entries()) this.#fighters[i].draw(knight, i + 1);
    write(this.#heading, heading);
    const ownFirst = rounds.slice(-10).map((round) => (seat === 2 ? round.toReversed() : round));
    fill(this.#rounds, ...ownFirst.map((round) => element("li", { "aria-label": round.join(" against ") }, ...round.map((choice) => art(choice)))));
  }

  /** @param {Choice} choice @param {number} i @param {Game} game */
  #choice({ move, label, detail }, i, game) {
    const content = [art(movePictures[move] ?? pictureOf(label)), element("b", {}, label), element("small", {}, detail)];
    const made = button(content, () => this.#stage.session?.play(move), { "data-key": String(i + 1) });
    made.disabled = !game.legal.includes(move);
    return made;
  }

  /** @param {string} suggestion */
  #nameForm(suggestion) {
    const input = element("input", { value: suggestion, "aria-label": "The knight’s name", required: "", autocomplete: "off", dir: "auto" });
    const form = element("form", {}, input, element("button", { class: "primary" }, "Enter the lists"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#stage.session?.play(`name ${input.value}`);
    });
    return form;
  }

  /** @param {import("./api.js").Step<View, Event>} step @param {Game} game */
  async animate({ text, event: { strikes = [], choices, damage = [] }, view }, game) {
    const [{ motion }, fighters] = [this.#stage, this.#fighters];
    if (strikes.length > 0 || choices) this.#offered = "";
    if (strikes.length > 0 && game.seat > 0) {
      write(this.#question, "");
      fill(
        this.#choices,
        button("Skip", () => (motion.rate = Infinity), { "data-key": "s" }),
      );
    }
    for (const strike of strikes) {
      const swing = fighters[strike.seat - 1].act("strike", 520);
      await motion.wait(250);
      fighters[2 - strike.seat].hurt(strike.damage, strike.left);
      await swing;
    }
    if (choices && view) {
      const shown = fighters.map((fighter, i) => fighter.reveal(choices[i]));
      await motion.wait(300);
      for (const [i, fighter] of fighters.entries()) fighter.act(choices[i], 600);
      await motion.wait(290);
      for (const [i, fighter] of fighters.entries()) fighter.hurt(damage[i], view.knights[i].hitpoints);
      await Promise.all(shown);
    }
    if (view && strikes.length === 0) this.#drawView(view, game.seat);
    if (text) this.#stage.say(text);
    if (game.over && (strikes.length > 0 || choices)) await motion.wait(700);
  }
}
