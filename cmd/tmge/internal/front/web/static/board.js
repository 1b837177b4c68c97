// The board of every tile game. Each cell keeps its one tile element: a move changes the pictures
// at once and slides them in from where they were, so what rests is always what the server sent.

import { art, element, fill } from "./dom.js";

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

/** Says that a spot holds a tile that falls. @param {Spot} spot */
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
  /** Holds the cells, and the effects above them. */
  element = element("div", { class: "board" });
  /** @type {Spot[][]} */
  spots = [];
  /** @type {HTMLElement[][]} */
  #cells = [];
  #playable;

  /** @param {Motion} motion @param {boolean} playable */
  constructor(motion, playable) {
    this.motion = motion;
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

  /** @param {Cell} cell */
  tile(cell) {
    return /** @type {HTMLElement} */ (this.cell(cell).firstChild);
  }

  /** @param {Spot[][]} spots */
  draw(spots) {
    if (spots.length !== this.size) this.#build(spots.length);
    for (const [row, line] of spots.entries()) {
      for (const [col, spot] of line.entries()) this.put([row, col], spot);
    }
  }

  /** @param {Cell} cell @param {Spot} spot */
  put(cell, spot) {
    const [row, col] = cell;
    const old = this.spots[row][col];
    if (old?.tile === spot.tile && old.jelly === spot.jelly && old.caged === spot.caged) return;
    this.spots[row][col] = spot;
    const holder = this.cell(cell);
    this.tile(cell).dataset.art = spot.tile;
    if (old?.jelly !== spot.jelly) holder.dataset.jelly = String(spot.jelly);
    holder.classList.toggle("hole", spot.tile === "-");
    if (spot.caged !== holder.children.length > 1) spot.caged ? holder.append(art("[", "cage")) : holder.lastChild?.remove();
    const label = [spot.caged && "caged", tileName(spot.tile), spot.jelly > 0 && (spot.jelly > 1 ? "on thick jelly" : "on jelly")];
    if (this.#playable) holder.ariaLabel = `${label.filter(Boolean).join(" ")}, row ${row + 1}, column ${col + 1}`;
  }

  /** @param {number} size */
  #build(size) {
    const make = (/** @type {number} */ row, /** @type {number} */ col) => {
      const attributes = { class: `cell ${(row + col) % 2 ? "odd" : ""}`, "data-cell": `${row} ${col}` };
      const tabindex = row === size >> 1 && col === size >> 1 ? "0" : "-1";
      return this.#playable ? element("button", { ...attributes, type: "button", tabindex }, art("")) : element("div", attributes, art(""));
    };
    const hadFocus = this.element.contains(document.activeElement);
    this.#cells = Array.from({ length: size }, (_, row) => Array.from({ length: size }, (_, col) => make(row, col)));
    this.spots = this.#cells.map(() => []);
    this.element.style.setProperty("--size", String(size));
    fill(this.element, ...this.#cells.flat());
    if (hadFocus && size > 0) this.cell([size >> 1, size >> 1]).focus({ preventScroll: true });
  }

  /** Gives a class to these cells alone. @param {"picked" | "hinted"} name @param {Cell[]} cells */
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
    const offset = (/** @type {number} */ part) => `translate(${(b[1] - a[1]) * part}%, ${(b[0] - a[0]) * part}%)`;
    if (!isLoose(first) || !isLoose(second)) return this.motion.play(this.tile(a), { transform: ["none", offset(14), "none"] }, 120);
    this.put(a, { ...first, tile: second.tile });
    this.put(b, { ...second, tile: first.tile });
    await Promise.all([
      this.motion.play(this.tile(a), { transform: [offset(100), `${offset(50)} scale(.85)`, "none"] }, 140),
      this.motion.play(this.tile(b), { transform: [offset(-100), `${offset(-50)} scale(1.15)`, "none"] }, 140),
    ]);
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
    this.draw(next);
    await Promise.all(falls);
  }

  /** Drops a whole new board in. @param {Spot[][]} spots */
  async deal(spots) {
    this.draw(spots);
    const cells = spots.flatMap((line, row) => line.flatMap((spot, col) => (isLoose(spot) ? [/** @type {Cell} */ ([row, col])] : [])));
    await Promise.all(
      cells.map((cell) => this.motion.play(this.tile(cell), { transform: ["scale(0)", "none"] }, 140, { delay: 10 * (cell[0] + cell[1]) })),
    );
  }

  /** @param {Cell} cell @param {number} rows @param {boolean} fadeIn */
  #drop(cell, rows, fadeIn) {
    const frames = {
      transform: [`translateY(${-100 * rows}%)`, "translateY(6%) scale(1.05, .92)", "none"],
      offset: [0, 0.8, 1],
      easing: ["cubic-bezier(.4, 0, .9, .6)", "ease-out"],
      ...(fadeIn && { opacity: [0, 1, 1] }),
    };
    return this.motion.play(this.tile(cell), frames, 150 + 14 * Math.min(rows, 7), { easing: "linear" });
  }
}
