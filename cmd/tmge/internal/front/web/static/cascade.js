// Shows on a board what the server says a move did. A swap and each round of its cascade take
// under 400 ms, which is as long as the server holds a clock for them.

import { spotsOf } from "./board.js";
import { art, element } from "./dom.js";
import { reducedMotion } from "./motion.js";

/** @import { Board, Cell, Layout } from "./board.js" */

/** @typedef {{at: Cell, shape: "row" | "column" | "square" | "colour" | "specials" | "board"}} Blast */
/**
 * One round of clearing and falling, and the board after it.
 * @typedef {Layout & {cleared: Cell[], made?: {at: Cell, tile: string}[], fired?: Blast[], points: number, goals?: number[]}} Round
 */

const cheers = ["Nice!", "Sweet!", "Superb!", "Dazzling!", "Unstoppable!"];

/**
 * @param {Board} board
 * @param {Round[]} rounds
 * @param {(round: Round) => void} scored Called as each round's tiles go.
 */
export async function showRounds(board, rounds, scored) {
  for (const round of rounds) {
    const next = spotsOf(round);
    for (const blast of round.fired ?? []) fire(board, blast, round.cleared);
    if (round.points > 0) showPoints(board, round);
    scored(round);
    await Promise.all([...round.cleared.map((cell) => clear(board, cell, round)), ...wearDown(board, next)]);
    if (reducedMotion.matches) await board.motion.wait(150); // the gaps show what went
    await board.fall(next);
  }
}

/** Praises a long cascade. @param {Board} board @param {number} rounds */
export function cheer(board, rounds) {
  if (rounds < 3) return;
  const word = element("b", { class: "cheer" }, cheers[Math.min(rounds - 3, cheers.length - 1)]);
  const frames = {
    transform: ["scale(.3) rotate(-12deg)", "scale(1.1) rotate(-4deg)", "rotate(-4deg)", "translateY(-30%)"],
    opacity: [0, 1, 1, 0],
    offset: [0, 0.2, 0.75, 1],
  };
  board.motion.flash(board.element, word, frames, 900);
}

/** Returns an element of one cell's size, above a cell. @param {Cell} cell @param {HTMLElement} effect */
function over([row, col], effect) {
  effect.classList.add("effect");
  effect.style.translate = `${col * 100}% ${row * 100}%`;
  return effect;
}

/** Bursts a tile, or turns it into the special tile made there. @param {Board} board @param {Cell} cell @param {Round} round */
async function clear(board, cell, { made = [], fired = [] }) {
  const { motion } = board;
  const spot = board.spots[cell[0]][cell[1]];
  const distance = (/** @type {{at: Cell}} */ { at }) => Math.hypot(at[0] - cell[0], at[1] - cell[1]);
  const special = made.find((tile) => distance(tile) === 0);
  if (special) {
    board.put(cell, { ...spot, tile: special.tile });
    motion.flash(board.element, over(cell, element("i", { class: "ring" })), { transform: ["scale(2.6)", "scale(.6)"], opacity: [0, 1, 0] }, 300);
    return motion.play(board.tile(cell), { transform: ["scale(.2)", "scale(1.45)", "none"] }, 150);
  }
  // A blast spreads from its source.
  const delay = fired.length > 0 ? 14 * Math.min(...fired.map(distance)) : 0;
  const sparks = over(cell, element("i", { class: "sparks", "data-art": spot.tile }));
  motion.flash(board.element, sparks, { transform: ["scale(.4)", "scale(1.5) rotate(20deg)", "scale(1.9) rotate(30deg)"], opacity: [0, 1, 0] }, 380, {
    delay,
  });
  const gatherer = made.find((tile) => distance(tile) <= 2 && (tile.at[0] === cell[0] || tile.at[1] === cell[1]));
  const end = gatherer
    ? `translate(${(gatherer.at[1] - cell[1]) * 100}%, ${(gatherer.at[0] - cell[0]) * 100}%) scale(.4)`
    : spot.tile === "k"
      ? "translateY(90%) scale(0)"
      : "scale(0)";
  await motion.play(board.tile(cell), { transform: ["none", "scale(1.2)", end], offset: [0, 0.3, 1] }, 140, { delay, easing: "ease-in" });
  board.put(cell, { ...spot, tile: "" });
}

/** Breaks the crates, moss and cages that the next board has less of. @param {Board} board @param {import("./board.js").Spot[][]} next */
function wearDown(board, next) {
  const shakes = [];
  for (const [row, line] of board.spots.entries()) {
    for (const [col, spot] of line.entries()) {
      const after = next[row][col];
      const broken = spot.caged && !after.caged ? "[" : /^[mx]/.test(spot.tile) && spot.tile !== after.tile ? spot.tile : "";
      if (!broken) continue;
      board.put([row, col], { ...after, tile: spot.caged ? spot.tile : after.tile[0] === "x" ? after.tile : "" });
      board.motion.flash(
        board.element,
        over([row, col], art(broken)),
        { transform: ["none", "translateY(40%) rotate(35deg) scale(1.25)"], opacity: [1, 0] },
        380,
      );
      shakes.push(board.motion.play(board.tile([row, col]), { transform: ["rotate(-8deg)", "rotate(8deg)", "none"] }, 140));
    }
  }
  return shakes;
}

/** @param {Board} board @param {Blast} blast @param {Cell[]} cleared */
function fire(board, { at, shape }, cleared) {
  const { motion, size } = board;
  /** @type {(effect: HTMLElement, frames: PropertyIndexedKeyframes, duration: number) => unknown} */
  const show = (effect, frames, duration) => motion.flash(board.element, over(at, effect), frames, duration);
  if (shape === "row" || shape === "column") {
    const turn = shape === "row" ? 0 : 90;
    show(
      element("i", { class: "beam" }),
      { transform: [`rotate(${turn}deg)`, `rotate(${turn}deg) scale(${2 * size}, .2)`], opacity: [1, 1, 0] },
      420,
    );
    for (const way of [turn, turn + 180]) {
      show(art("#"), { transform: [0, size * 100].map((part) => `rotate(${way}deg) translateX(${part}%) rotate(45deg) scale(1.2)`) }, 520);
    }
  } else if (shape === "square" || shape === "board") {
    show(
      element("i", { class: "fireball" }),
      { transform: ["scale(.5)", `scale(${shape === "board" ? 3 * size : 4.2})`], opacity: [1, 0.9, 0] },
      420,
    );
    motion.play(board.element, { transform: ["none", "translate(-5px, 3px)", "translate(4px, -3px)", "translate(-2px, 1px)", "none"] }, 260);
    if (!reducedMotion.matches && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(20);
  } else {
    for (const [row, col] of cleared) {
      const [angle, length] = [Math.atan2(row - at[0], col - at[1]), Math.hypot(row - at[0], col - at[1])];
      const reach = (/** @type {number} */ part) => `rotate(${angle}rad) translateX(${length * part * 50}%) scale(${length * part}, .16)`;
      show(element("i", { class: "beam" }), { transform: [reach(0), reach(1), reach(1)], opacity: [1, 1, 0] }, 360);
    }
  }
}

/** @param {Board} board @param {Round} round */
function showPoints(board, { cleared, points }) {
  const middle = cleared[cleared.length >> 1];
  const frames = { transform: ["scale(.5)", "translateY(-25%) scale(1.15)", "translateY(-70%)"], opacity: [0, 1, 1, 0] };
  board.motion.flash(board.element, over(middle, element("b", { class: "points" }, `+${points}`)), frames, 750);
}
