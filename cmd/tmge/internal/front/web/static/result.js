// The card at the end of a game.

import { art, button, element } from "./dom.js";
import { root, toast } from "./live.js";

/** @import { Game, Result } from "./api.js" */
/** @import { Motion } from "./motion.js" */
/** @import { Stage } from "./stage.js" */

/** @param {Stage} stage @param {Game} game */
export function resultCard(stage, game) {
  const { again } = game;
  const result = /** @type {Result} */ (game.result);
  const link = (/** @type {string} */ path, /** @type {string} */ label) => element("a", { class: "button", href: new URL(path, root).href }, label);
  const scores = result.levels && game.players.map(({ score }) => score.toLocaleString());
  return [
    result.stars === undefined ? art(result.success ? "trophy" : "guard", "emblem") : stars(result.stars),
    element("h2", {}, result.headline),
    scores && element("p", { class: "score" }, scores.join(" : "), scores.length === 1 && element("small", {}, " points")),
    levelTable(game, result),
    element("ul", { class: "lines" }, ...(result.lines ?? []).map((line) => element("li", {}, line))),
    element("div", { class: "actions" }, again && button(result.next, () => stage.session?.start(again), { class: "primary", "data-key": "y" })),
    element(
      "div",
      { class: "actions" },
      again?.level ? link(`play/levels/${game.game}`, result.stars === undefined ? "Ladder" : "Map") : link("play/", "Home"),
      Boolean(game.id) && game.over && link(`play/replay/${game.id}`, "Replay"),
      result.share && shareButton(result.share),
    ),
  ];
}

/** @param {number} earned */
function stars(earned) {
  const all = [1, 2, 3].map((star) => art("star", star > earned ? "unearned" : ""));
  return element("p", { class: "stars", role: "img", "aria-label": `${earned} of 3 stars` }, ...all);
}

/** Returns each level's scores as bars. @param {Game} game @param {Result} result */
function levelTable(game, { levels = [] }) {
  const numbers = [...new Set(levels.map(({ level }) => level))].sort((a, b) => a - b);
  if (numbers.length < 2) return undefined;
  const highest = Math.max(1, ...levels.map(({ score }) => score));
  const cell = (/** @type {number} */ number, /** @type {number} */ seat) => {
    const played = levels.find((level) => level.level === number && level.seat === seat);
    const made = element("td", { class: `seat-${seat}` }, played ? `${played.cleared ? "✓" : "✗"} ${played.score}` : "–");
    made.style.setProperty("--share", `${(100 * (played?.score ?? 0)) / highest}%`);
    return made;
  };
  const heads = game.players.map(({ name }) => element("th", { scope: "col" }, element("bdi", {}, name)));
  return element(
    "table",
    { class: "levels" },
    element("tr", { class: heads.length > 1 ? "" : "hidden" }, element("td"), ...heads),
    ...numbers.map((number) =>
      element("tr", {}, element("th", { scope: "row" }, `Level ${number}`), ...game.players.map((_, i) => cell(number, i + 1))),
    ),
  );
}

/** Browsers offer sharing and the clipboard only to https pages, so the last resort is text to select. @param {string} text */
function shareButton(text) {
  const share = button("Share", async () => {
    if (navigator.share) return navigator.share({ text }).catch(() => {});
    try {
      await navigator.clipboard.writeText(text);
      toast("Copied. Paste it to your friends.");
    } catch {
      const box = element("textarea", { readonly: "", rows: "3", "aria-label": "The result, to copy" }, text);
      share.replaceWith(box);
      box.select();
    }
  });
  return share;
}

/** Throws tiles into the air. @param {Motion} motion @param {HTMLElement} parent */
export function celebrate(motion, parent) {
  for (let i = 0; i < 24; i++) {
    const [x, rise, spin] = [(Math.random() - 0.5) * 110, 25 + Math.random() * 30, (Math.random() - 0.5) * 900];
    const at = (/** @type {number} */ part, /** @type {number} */ y) => `translate(${x * part}vmin, ${y}vh) rotate(${spin * part}deg)`;
    const frames = { transform: [at(0, 0), at(0.5, -rise), at(1, 60)], opacity: [0, 1, 1], offset: [0, 0.35, 1], easing: ["ease-out", "ease-in"] };
    motion.flash(parent, art("POYR+"[i % 5], "confetti"), frames, 1500 + Math.random() * 600, { delay: i * 12, easing: "linear" });
  }
}
