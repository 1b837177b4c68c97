// The card at the end of a game.

import { ownFirst } from "./api.js";
import { art, button, element } from "./dom.js";
import { root } from "./live.js";
import { share } from "./share.js";

/** @import { Game, Result, Score } from "./api.js" */
/** @import { Motion } from "./motion.js" */
/** @import { Stage } from "./stage.js" */

/** @param {string} path @param {string} label */
function link(path, label, className = "") {
  return element("a", { class: `button ${className}`, href: new URL(path, root).href }, label);
}

/** @param {Stage} stage @param {Game} game */
export function resultCard(stage, game) {
  const { again, event } = game;
  const result = /** @type {Result} */ (game.result);
  const scores = result.levels && ownFirst(game).map(({ score }) => score.toLocaleString());
  const stillRacing = game.race && game.players.find(({ may_move, computer, status }) => may_move && !computer && !status);
  const story = [
    result.stars === undefined ? art(result.success ? "trophy" : "guard", "emblem") : stars(result.stars),
    element("h2", {}, result.headline),
    scores && element("p", { class: "score" }, scores.join(" : "), scores.length === 1 && element("small", {}, " points")),
    medals(result),
    result.ranking ? rankingTable(result.ranking) : levelTable(game, result),
    element("ul", { class: "lines" }, ...(result.lines ?? []).map((line) => element("li", {}, line))),
    result.within_reach && element("small", {}, result.within_reach),
  ];
  return [
    // On a small screen this scrolls, and the buttons stay.
    element("div", { class: "story", tabindex: "0", role: "group", "aria-label": "The result" }, ...story),
    element(
      "div",
      { class: "actions" },
      again && button(result.next, () => stage.session?.start(again), { class: "primary", "data-key": "y" }),
      event && link(`event/${encodeURIComponent(event.key)}`, `See how ${event.name} stands`, "primary"),
    ),
    element(
      "div",
      { class: "actions" },
      again?.level ? link(`play/levels/${game.game}`, result.stars === undefined ? "Ladder" : "Map") : link("play/", "Home"),
      stillRacing && link(`play/watch/${encodeURIComponent(stillRacing.name)}`, "Watch"),
      Boolean(game.id) && game.over && link(`play/replay/${game.id}`, "Replay"),
      result.share && button("Share", () => share(game, result)),
    ),
  ];
}

/** @param {Result} result */
function medals({ achievements }) {
  const all = achievements?.map(({ title, task, medal }) =>
    element("li", { class: medal }, art("star"), element("p", {}, element("small", {}, `New ${medal} achievement`), element("b", {}, title), task)),
  );
  return all && element("ul", { class: "medals" }, ...all);
}

/** Returns a table's cell with a bar behind its text. @param {string} text @param {number} share Of the longest bar. */
function barCell(text, share, seat = 0) {
  const cell = element("td", { class: `seat-${seat}` }, text);
  cell.style.setProperty("--share", `${100 * share}%`);
  return cell;
}

/** @param {Score[]} ranking */
function rankingTable(ranking) {
  const rows = ranking.map(({ name, score, seat }) =>
    element(
      "tr",
      { class: seat ? "own" : "" },
      element("th", { scope: "row" }, element("bdi", {}, name)),
      barCell(score.toLocaleString(), score / Math.max(ranking[0].score, 1), seat),
    ),
  );
  return element("table", { class: "levels ranking" }, ...rows);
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
    return barCell(played ? `${played.cleared ? "✓" : "✗"} ${played.score}` : "–", (played?.score ?? 0) / highest, seat);
  };
  const heads = ownFirst(game).map(({ name }) => element("th", { scope: "col" }, element("bdi", {}, name)));
  return element(
    "table",
    { class: "levels" },
    heads.length > 1 && element("tr", {}, element("td"), ...heads),
    ...numbers.map((number) =>
      element("tr", {}, element("th", { scope: "row" }, `Level ${number}`), ...ownFirst(game).map(({ seat }) => cell(number, seat))),
    ),
  );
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
