// Shows on a board what the server says a move did. A swap and each round of its cascade take
// under 400 ms, which is as long as the server holds a clock for them.

import { spotsOf } from "./board.js";
import { element } from "./dom.js";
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
    const going = [...round.cleared.map((cell) => clear(board, cell, round)), ...damageTerrain(board, next)];
    if (round.points > 0) showPoints(board, round);
    scored(round);
    await Promise.all(going);
    if (reducedMotion.matches) await board.motion.wait(150); // time to see which tiles were cleared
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

/** @param {number} part */
const easeOut = (part) => 1 - (1 - part) ** 2;

/** Bursts a tile, or turns it into the special tile made there. @param {Board} board @param {Cell} cell @param {Round} round */
async function clear(board, cell, { made = [], fired = [] }) {
  const { painter } = board;
  const [row, col] = cell;
  const spot = board.spots[row][col];
  const distance = (/** @type {{at: Cell}} */ { at }) => Math.hypot(at[0] - row, at[1] - col);
  const special = made.find((tile) => distance(tile) === 0);
  if (special) {
    board.put(cell, { ...spot, tile: special.tile });
    painter.effect(cell, 1, 300, (part) => painter.picture("sparks", cell, { scale: 2.6 - 2 * part, turn: part, alpha: 2 - 2 * part }));
    return painter.move(cell, 140, (part) => ({ scale: part + 0.8 * Math.sin(Math.PI * part) }));
  }
  // A blast spreads from its source. The sparks and the shrinking tile keep within their cell, so its neighbours need no paint.
  const delay = fired.length > 0 ? 14 * Math.min(...fired.map(distance)) : 0;
  painter.effect(cell, 0, 240, (part) => painter.picture("sparks", cell, { scale: Math.min(0.5 + 2 * part, 1), alpha: 2 - 2 * part }), delay);
  // The tiles that make a special one are drawn into it, and a key drops out of the board.
  const gatherer = made.find((tile) => distance(tile) <= 2 && (tile.at[0] === row || tile.at[1] === col));
  const [toRow, toCol] = gatherer?.at ?? [spot.tile === "k" ? row + 1 : row, col];
  await painter.move(cell, 140, (part) => ({ x: (toCol - col) * part, y: (toRow - row) * part, scale: 1 - part ** 2 }), delay);
  board.put(cell, { ...spot, tile: "" });
}

/** Breaks the crates, moss and cages that the next board has less of. @param {Board} board @param {import("./board.js").Spot[][]} next */
function damageTerrain(board, next) {
  const { painter } = board;
  const shakes = [];
  for (const [row, line] of board.spots.entries()) {
    for (const [col, spot] of line.entries()) {
      const after = next[row][col];
      const broken = spot.caged && !after.caged ? "[" : /^[mx]/.test(spot.tile) && spot.tile !== after.tile ? spot.tile : "";
      if (!broken) continue;
      board.put([row, col], { ...after, tile: spot.caged ? spot.tile : after.tile[0] === "x" ? after.tile : "" });
      painter.effect([row, col], 1, 380, (part) => painter.picture(broken, [row, col], { y: 0.6 * part ** 2, turn: 0.6 * part, alpha: 1 - part }));
      shakes.push(painter.move([row, col], 140, (part) => ({ turn: 0.15 * Math.sin(2 * Math.PI * part) })));
    }
  }
  return shakes;
}

/** @param {Board} board @param {Blast} blast @param {Cell[]} cleared */
function fire(board, { at, shape }, cleared) {
  const { painter, size } = board;
  /** Paints rays from the blast to some places. @type {(ends: Cell[], width: number, part: number) => void} */
  const rays = (ends, width, part) =>
    painter.shape((context) => {
      const reach = Math.min(2 * part, 1);
      context.beginPath();
      for (const [row, col] of ends) {
        context.moveTo(at[1] + 0.5, at[0] + 0.5);
        context.lineTo(at[1] + 0.5 + (col - at[1]) * reach, at[0] + 0.5 + (row - at[0]) * reach);
      }
      Object.assign(context, { lineCap: "round", lineWidth: width * (1 - part), strokeStyle: "#fff3b0" }).stroke();
    });
  if (shape === "row" || shape === "column") {
    for (const way of [1, -1]) {
      const [x, y] = shape === "row" ? [way * size, 0] : [0, way * size];
      painter.effect(at, shape === "row" ? [1, size] : [size, 1], 460, (part) => {
        rays([[at[0] + y / 2, at[1] + x / 2]], 0.6, part);
        painter.picture("#", at, { x: x * part, y: y * part, scale: 1.25, turn: Math.atan2(y, x) + Math.PI / 4 });
      });
    }
  } else if (shape === "square" || shape === "board") {
    painter.effect(at, shape === "board" ? size : 1.5, 380, (part) => {
      const radius = easeOut(part) * (shape === "board" ? size : 1.9);
      for (const [share, fillStyle] of Object.entries({ 1: "#ff7a1f", 0.75: "#ffe04a", 0.45: "#fff" })) {
        painter.shape((context) => {
          context.beginPath();
          context.arc(at[1] + 0.5, at[0] + 0.5, radius * Number(share), 0, 2 * Math.PI);
          Object.assign(context, { fillStyle, globalAlpha: 1 - part }).fill();
        });
      }
    });
    board.motion.play(board.element, { transform: ["none", "translate(-5px, 3px)", "translate(4px, -3px)", "translate(-2px, 1px)", "none"] }, 260);
    if (!reducedMotion.matches && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(20);
  } else {
    painter.effect(at, size, 380, (part) => rays(cleared, 0.16, part));
  }
}

/** @param {Board} board @param {Round} round */
function showPoints({ painter, size }, { cleared, points }) {
  const [row, col] = cleared[cleared.length >> 1];
  const paint = painter.label(`+${points}`, size / 16);
  const [down, across] = [Math.max(row, 0.7) + 0.4, Math.min(Math.max(col + 0.5, size / 10), size * 0.9)];
  painter.effect([row, col], 1, 600, (part) => paint([down - 0.7 * easeOut(part), across], 3 - 3 * part));
}
