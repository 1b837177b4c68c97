// The board of every tile game: a button for each cell, for keys and screen readers, under the painted tiles.
// A move changes the spots at once and slides the tiles in from where they were, so what rests is
// always what the server sent.

import { element, fill } from "./dom.js";
import { Painter } from "./painter.js";

/** @import { Motion } from "./motion.js" */

/** @typedef {[row: number, col: number]} Cell */
/** @typedef {{board?: string[], cells?: string[][]}} Layout Cells has what rows cannot: layers, jelly and cages. */
/** @typedef {{tile: string, jelly: number, caged: boolean}} Spot */

/** What a screen reader calls each tile, as a sweet and, if that differs, as a gem. @type {Record<string, string[]>} */
const names = {
  P: ["purple flower", "purple triangle"],
  O: ["orange slice", "orange round"],
  Y: ["yellow star", "yellow diamond"],
  R: ["red heart", "red square"],
  A: ["blue drop"],
  D: ["green mint"],
  G: ["green emerald"],
  B: ["blue sapphire"],
  W: ["white opal"],
  "#": ["rocket"],
  "!": ["bomb"],
  "*": ["sprinkle"],
  k: ["key"],
  m: ["moss"],
  x: ["crate"],
  xx: ["double crate"],
  xxx: ["triple crate"],
  "-": ["hole"],
};

/** Returns a tile's name, if it has one. @param {string} tile */
export function tileName(tile) {
  return names[tile]?.at(document.body.classList.contains("gems") ? -1 : 0);
}

/** Reports whether a spot holds a tile that falls. @param {Spot} spot */
function isLoose({ tile, caged }) {
  return !caged && !/^[-mx]/.test(tile);
}

/** @param {Layout} layout @returns {Spot[][]} */
export function spotsOf({ board = [], cells }) {
  return (cells ?? board.map((row) => [...row])).map((row) =>
    row.map((text) => ({ tile: text.replace(/[[\]~=]/g, ""), jelly: " ~=".indexOf(text.match(/[~=]/)?.[0] ?? " "), caged: text[0] === "[" })),
  );
}

export class Board {
  element = element("div", { class: "board" });
  /** @type {Spot[][]} */
  spots = [];
  /** @type {HTMLElement[][]} */
  #cells = [];
  #playable;

  /** @param {Motion} motion @param {boolean} playable */
  constructor(motion, playable) {
    this.motion = motion;
    this.painter = new Painter(motion);
    this.#playable = playable;
    this.element.setAttribute("role", playable ? "group" : "img");
    this.element.setAttribute("aria-label", "Board");
  }

  get size() {
    return this.spots.length;
  }

  /** @param {Cell} cell */
  cell([row, col]) {
    return this.#cells[row][col];
  }

  /** Shows a board at rest. @param {Spot[][]} spots */
  draw(spots) {
    if (spots.length !== this.size) this.#build(spots.length);
    this.#putAll(spots);
    for (const [row, line] of spots.entries()) {
      for (const [col, spot] of line.entries()) this.#label([row, col], spot);
    }
  }

  /** @param {Spot[][]} spots */
  #putAll(spots) {
    for (let row = 0; row < this.size; row++) {
      for (let col = 0; col < this.size; col++) this.put([row, col], spots[row][col]);
    }
  }

  /** Changes a spot in the course of a move. Its label waits for `draw`, to keep the frames cheap. @param {Cell} cell @param {Spot} spot */
  put(cell, spot) {
    const old = this.spots[cell[0]][cell[1]];
    if (old?.tile === spot.tile && old.jelly === spot.jelly && old.caged === spot.caged) return;
    this.spots[cell[0]][cell[1]] = spot;
    this.painter.repaint(cell);
    if (old?.jelly !== spot.jelly) this.cell(cell).dataset.jelly = String(spot.jelly);
  }

  /** @param {Cell} cell @param {Spot} spot */
  #label([row, col], { tile, jelly, caged }) {
    const holder = this.#cells[row][col];
    const label = `${caged ? "caged " : ""}${tileName(tile)}${["", " on jelly", " on thick jelly"][jelly]}, row ${row + 1}, column ${col + 1}`;
    if (holder.dataset.tile !== tile) holder.dataset.tile = tile;
    if (this.#playable && holder.ariaLabel !== label) holder.ariaLabel = label;
  }

  /** @param {number} size */
  #build(size) {
    const make = (/** @type {number} */ row, /** @type {number} */ col) => {
      const attributes = { class: `cell ${(row + col) % 2 ? "odd" : ""}`, "data-cell": `${row} ${col}` };
      const tabindex = row === size >> 1 && col === size >> 1 ? "0" : "-1";
      return this.#playable ? element("button", { ...attributes, type: "button", tabindex }) : element("div", attributes);
    };
    const hadFocus = this.element.contains(document.activeElement);
    this.#cells = Array.from({ length: size }, (_, row) => Array.from({ length: size }, (_, col) => make(row, col)));
    this.spots = this.#cells.map(() => []);
    this.element.style.setProperty("--size", String(size));
    fill(this.element, ...this.#cells.flat(), this.painter.canvas);
    this.painter.setBoard(this.spots);
    if (hadFocus && size > 0) this.cell([size >> 1, size >> 1]).focus({ preventScroll: true });
  }

  /** Sets a class on these cells, and removes it from all others. @param {"picked" | "hinted"} name @param {Cell[]} cells */
  mark(name, cells) {
    const wanted = cells.map((cell) => this.cell(cell));
    for (const holder of [...this.element.querySelectorAll(`.${name}`), ...wanted]) {
      holder.classList.toggle(
        name,
        wanted.some((other) => other === holder),
      );
    }
  }

  /** Exchanges two tiles. One that cannot move only shakes. @param {Cell} a @param {Cell} b */
  async swap(a, b) {
    const [first, second] = [this.spots[a[0]][a[1]], this.spots[b[0]][b[1]]];
    /** @type {(way: number, grow: number) => (part: number) => import("./painter.js").Pose} */
    const sliding = (way, grow) => (part) => {
      const left = way * (1 - part) ** 2;
      return { x: (b[1] - a[1]) * left, y: (b[0] - a[0]) * left, scale: 1 + grow * Math.sin(Math.PI * part) };
    };
    if (!isLoose(first) || !isLoose(second)) return this.painter.move(a, 120, sliding(0.2, 0));
    this.put(a, { ...first, tile: second.tile });
    this.put(b, { ...second, tile: first.tile });
    await Promise.all([this.painter.move(a, 140, sliding(1, -0.15)), this.painter.move(b, 140, sliding(-1, 0.15))]);
  }

  /** Lets the tiles fall into the emptied cells, and new ones after them. @param {Spot[][]} next */
  async fall(next) {
    const falls = [];
    for (let col = 0; col < this.size; col++) {
      const rows = [...next.keys()].reverse();
      const places = rows.filter((row) => isLoose(next[row][col]));
      // A tile whose cage has just opened falls too.
      const kept = places.filter((row) => this.spots[row][col].tile !== "" && !/^[mx]/.test(this.spots[row][col].tile));
      const top = rows.findLast((row) => next[row][col].tile !== "-") ?? 0;
      for (const [i, row] of places.entries()) {
        const from = kept[i] ?? top - 1 - (i - kept.length);
        if (from !== row) falls.push(this.#drop([row, col], row - from, i >= kept.length && top > 0));
      }
    }
    this.#putAll(next);
    await Promise.all(falls);
  }

  /** Drops a whole new board in. @param {Spot[][]} spots */
  async deal(spots) {
    this.draw(spots);
    const cells = spots.flatMap((line, row) => line.flatMap((spot, col) => (isLoose(spot) ? [/** @type {Cell} */ ([row, col])] : [])));
    await Promise.all(cells.map((cell) => this.painter.move(cell, 140, (scale) => ({ scale }), 10 * (cell[0] + cell[1]))));
  }

  /** Lets a tile gather speed, and bounce a little. @param {Cell} cell @param {number} rows @param {boolean} fadeIn */
  #drop(cell, rows, fadeIn) {
    const landing = 0.78;
    return this.painter.move(cell, 160 + 12 * Math.min(rows, 7), (part) =>
      part < landing
        ? { y: -rows * (1 - (part / landing) ** 2), alpha: fadeIn ? part / landing : 1 }
        : { y: -0.07 * Math.sin((Math.PI * (part - landing)) / (1 - landing)) },
    );
  }
}
