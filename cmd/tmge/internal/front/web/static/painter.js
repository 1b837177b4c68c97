// Paints a board's tiles and effects on one canvas, from bitmaps of art.svg made for its size.
// With an element for each tile, a slow phone missed frames whenever a round of a cascade began.
// Each frame paints only the cells in which something changes.
// All places and sizes here are in cells.

import { element } from "./dom.js";
import { reducedMotion } from "./motion.js";
import { loaded, sheetColumns, sheetRows, source, squareOf } from "./sheet.js";

/** @import { Cell, Spot } from "./board.js" */
/** @import { Motion } from "./motion.js" */

/** How a picture differs from one at rest. @typedef {{x?: number, y?: number, scale?: number, turn?: number, alpha?: number}} Pose */
/** @typedef {{elapsed: number, duration: number, advance: (part: number) => void, done: () => void}} Tween */

/** The most cells that a board has in a row. */
const maxSize = 8;

export class Painter {
  canvas = element("canvas");
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  /** The board's spots, which it changes in place. @type {Spot[][]} */
  #spots = [];
  /** The squares of art.svg, row by row. A whole bitmap is quicker to copy than a part of one. @type {ImageBitmap[]} */
  #bitmaps = [];
  /** A cell's width in pixels, and that rounded, which is a bitmap's width. */
  #pitch = 0;
  #side = 0;
  /** @type {Set<Tween>} */
  #moving = new Set();
  /** @type {Set<Tween>} */
  #effects = new Set();
  /** What this frame paints above the tiles. @type {(() => void)[]} */
  #overlays = [];
  /** The cells that the next frame must repaint, besides those of its animations, as a bit mask for each row. */
  #stale = new Uint8Array(maxSize);
  /** The poses in this frame, keyed by maxSize * row + col. @type {Map<number, Pose>} */
  #poses = new Map();
  #motion;
  #lastFrame = 0;
  #requested = false;

  /** @param {Motion} motion */
  constructor(motion) {
    this.#motion = motion;
    new ResizeObserver(() => loaded.then(() => this.#fit())).observe(this.canvas);
  }

  /** @param {Spot[][]} spots */
  setBoard(spots) {
    this.#spots = spots;
    loaded.then(() => this.#fit());
  }

  async #fit() {
    const pixels = Math.round(this.canvas.clientWidth * Math.min(devicePixelRatio, 3));
    if (pixels !== this.canvas.width) Object.assign(this.canvas, { width: pixels, height: pixels });
    this.#pitch = this.#spots.length && pixels / this.#spots.length;
    if (this.#pitch > 0 && Math.round(this.#pitch) !== this.#side) {
      const side = Math.round(this.#pitch);
      const sheet = Object.assign(element("canvas"), { width: sheetColumns * side, height: sheetRows * side });
      sheet.getContext("2d")?.drawImage(source, 0, 0, sheet.width, sheet.height);
      this.#side = side;
      this.#bitmaps = [];
      const cut = (/** @type {number} */ i) => createImageBitmap(sheet, (i % sheetColumns) * side, Math.floor(i / sheetColumns) * side, side, side);
      const bitmaps = await Promise.all(Array.from({ length: sheetColumns * sheetRows }, (_, i) => cut(i)));
      if (side === this.#side) this.#bitmaps = bitmaps;
    }
    this.repaint([0, 0], Infinity);
  }

  /**
   * Animates a cell's tile.
   * @param {Cell} cell @param {number} duration @param {(part: number) => Pose} poseAt Part goes from 0 to 1.
   */
  move([row, col], duration, poseAt, delay = 0) {
    return this.#start(this.#moving, duration, delay, (part) => {
      const pose = poseAt(Math.max(part, 0));
      const { x = 0, y = 0, scale = 1, turn = 0 } = pose;
      this.#poses.set(maxSize * row + col, pose);
      this.#markStale(row, col, 0);
      this.#markStale(row + y, col + x, Math.max(scale - 1, 0) / 2 + Math.abs(turn));
    });
  }

  /**
   * Paints something above the tiles for a while.
   * @param {Cell} cell @param {number | Cell} reach How far beyond the cell it paints, or that in rows and in columns.
   * What it paints further out is never wiped.
   * @param {number} duration @param {(part: number) => void} paint
   */
  effect([row, col], reach, duration, paint, delay = 0) {
    const [rows, cols] = typeof reach === "number" ? [reach, reach] : reach;
    return this.#start(this.#effects, duration, delay, (part) => {
      if (part < 0 || part === 1) return;
      this.#overlays.push(() => paint(part));
      this.#markStale(row, col, rows, cols);
    });
  }

  /** @param {Set<Tween>} tweens @param {number} duration @param {number} delay @param {Tween["advance"]} advance @returns {Promise<void>} */
  async #start(tweens, duration, delay, advance) {
    if (reducedMotion.matches || this.#motion.rate === Infinity || document.hidden) return;
    this.#requestFrame();
    await new Promise((done) => tweens.add({ elapsed: -delay, duration, advance, done: () => done(undefined) }));
  }

  /** Paints one of art.css's pictures at a cell. @param {string} name @param {Cell} cell @param {Pose} pose */
  picture(name, [row, col], { x = 0, y = 0, scale = 1, turn = 0, alpha = 1 } = {}) {
    const context = this.#context;
    const [left, top] = squareOf(name);
    const bitmap = this.#bitmaps[top * sheetColumns + left];
    if (!bitmap) return;
    // On whole pixels a picture is copied, which is crisper and quicker than resampling it.
    const size = Math.round(this.#side * scale);
    const across = Math.round((col + x) * this.#pitch + (this.#side - size) / 2);
    const down = Math.round((row + y) * this.#pitch + (this.#side - size) / 2);
    context.globalAlpha = Math.min(alpha, 1);
    if (turn === 0) return context.drawImage(bitmap, across, down, size, size);
    context.setTransform(Math.cos(turn), Math.sin(turn), -Math.sin(turn), Math.cos(turn), across + size / 2, down + size / 2);
    context.drawImage(bitmap, -size / 2, -size / 2, size, size);
    context.resetTransform();
  }

  /**
   * Returns a function that paints outlined text centred on a place. The text is set only once, since copying it is much cheaper.
   * @param {string} text @param {number} height @returns {(at: Cell, alpha: number) => void}
   */
  label(text, height) {
    const pixels = height * this.#pitch;
    const label = Object.assign(element("canvas"), { width: Math.ceil(0.8 * pixels * text.length) || 1, height: Math.ceil(1.3 * pixels) || 1 });
    const context = /** @type {CanvasRenderingContext2D} */ (label.getContext("2d"));
    Object.assign(context, { font: `900 ${Math.round(pixels)}px sans-serif`, textAlign: "center" });
    Object.assign(context, { lineJoin: "round", lineWidth: pixels / 5, strokeStyle: "#3a1670", fillStyle: "#fff" });
    context.strokeText(text, label.width / 2, pixels);
    context.fillText(text, label.width / 2, pixels);
    return ([row, col], alpha) => {
      this.#context.globalAlpha = Math.min(alpha, 1);
      this.#context.drawImage(label, Math.round(col * this.#pitch - label.width / 2), Math.round(row * this.#pitch - label.height / 2));
    };
  }

  /** Paints with the canvas's own methods, in cells. @param {(context: CanvasRenderingContext2D) => void} paint */
  shape(paint) {
    this.#context.setTransform(this.#pitch, 0, 0, this.#pitch, 0, 0);
    this.#context.globalAlpha = 1;
    paint(this.#context);
    this.#context.resetTransform();
  }

  /** Has a cell painted again in the next frame. @param {Cell} cell */
  repaint([row, col], margin = 0) {
    this.#markStale(row, col, margin);
    this.#requestFrame();
  }

  /** Marks the cells under a tile at this place, with a margin of rows and columns. @param {number} row @param {number} col @param {number} rows */
  #markStale(row, col, rows, cols = rows) {
    const size = this.#spots.length;
    const left = Math.max(Math.floor(col - cols), 0);
    const right = Math.min(Math.ceil(col + 1 + cols), size);
    const bottom = Math.min(row + 1 + rows, size);
    if (left >= right) return;
    for (let line = Math.max(Math.floor(row - rows), 0); line < bottom; line++) this.#stale[line] |= (1 << right) - (1 << left);
  }

  #requestFrame() {
    if (!this.#requested) requestAnimationFrame((now) => this.#frame(now));
    this.#requested = true;
  }

  /** @param {number} now */
  #frame(now) {
    const passed = (this.#lastFrame ? now - this.#lastFrame || 1 : 16) * this.#motion.rate;
    const changed = this.#stale;
    [this.#stale, this.#overlays, this.#requested] = [new Uint8Array(maxSize), [], false];
    this.#poses.clear();
    for (const tweens of [this.#moving, this.#effects]) {
      for (const tween of tweens) {
        tween.elapsed += passed;
        tween.advance(Math.min(tween.elapsed / tween.duration, 1));
        if (tween.elapsed >= tween.duration && tweens.delete(tween)) tween.done();
      }
    }
    if (this.canvas.isConnected) this.#paint(changed.map((cells, row) => cells | this.#stale[row]));
    // What has moved stays stale, so that the next frame wipes it.
    const more = this.#stale.some(Boolean) || this.#effects.size > 0;
    this.#lastFrame = more ? now : 0;
    if (more) this.#requestFrame();
  }

  /** @param {Uint8Array} stale */
  #paint(stale) {
    const context = this.#context;
    const size = this.#spots.length;
    const edge = (/** @type {number} */ line) => Math.round(line * this.#pitch);
    /** @type {Cell[]} */
    const cells = [];
    let [left, right] = [size, 0];
    for (let row = 0; row < size; row++) {
      for (let col = 0; col < size; col++) {
        if (!(stale[row] & (1 << col))) continue;
        cells.push([row, col]);
        left = Math.min(left, col);
        right = Math.max(right, col + 1);
      }
    }
    if (cells.length === 0) return;
    // The clip tells the browser how little of the canvas it must put on the screen again.
    const [top, bottom] = [cells[0][0], cells[cells.length - 1][0] + 1];
    context.save();
    context.beginPath();
    context.rect(edge(left), edge(top), edge(right) - edge(left), edge(bottom) - edge(top));
    context.clip();
    for (let first = 0, next = 1; first < cells.length; next++) {
      const [row, col] = cells[first];
      if (cells[next]?.[0] === row && cells[next][1] === col + next - first) continue; // neighbours are wiped in one call
      context.clearRect(edge(col), edge(row), edge(col + next - first) - edge(col), edge(row + 1) - edge(row));
      first = next;
    }
    // Smoothing makes a scaled picture three times as costly, and on a fine screen the eye cannot see it in motion.
    context.imageSmoothingEnabled = devicePixelRatio < 2;
    for (const cell of cells) {
      const { tile } = this.#spots[cell[0]][cell[1]];
      if (tile !== "" && tile !== "-") this.picture(tile, cell, this.#poses.get(maxSize * cell[0] + cell[1]));
    }
    for (const cell of cells) if (this.#spots[cell[0]][cell[1]].caged) this.picture("[", cell);
    for (const overlay of this.#overlays) overlay();
    context.restore();
  }
}
