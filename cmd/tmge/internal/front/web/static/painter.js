// Paints a board's tiles and effects on one canvas, from a bitmap of art.svg made for its size.
// With an element for each tile, a slow phone missed frames whenever a round of a cascade began.
// Each frame paints only the area in which something changes.
// All places and sizes here are in cells.

import { element } from "./dom.js";
import { reducedMotion } from "./motion.js";
import { loaded, sheetColumns, sheetRows, source, squareOf } from "./sheet.js";

/** @import { Cell, Spot } from "./board.js" */
/** @import { Motion } from "./motion.js" */

/** How a picture differs from one at rest. @typedef {{x?: number, y?: number, scale?: number, turn?: number, alpha?: number}} Pose */
/** @typedef {{elapsed: number, duration: number, advance: (part: number) => void, done: () => void}} Tween */
/** @typedef {[top: number, left: number, bottom: number, right: number]} Area */

/** @type {Area} */
const emptyArea = [Infinity, Infinity, -Infinity, -Infinity];
/** @type {(a: Area, b: Area) => Area} */
const union = (a, b) => [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
/** Returns a cell with a margin. @type {(row: number, col: number, margin: number) => Area} */
const around = (row, col, margin) => [row - margin, col - margin, row + 1 + margin, col + 1 + margin];

export class Painter {
  canvas = element("canvas");
  context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  /** The board's spots, which it changes in place. @type {Spot[][]} */
  #spots = [];
  /** @type {ImageBitmap | undefined} */
  #sheet;
  /** A cell's width in pixels, and that rounded, which is a picture's width in the sheet. */
  #pitch = 0;
  #side = 0;
  /** @type {Set<Tween>} */
  #moving = new Set();
  /** @type {Set<Tween>} */
  #effects = new Set();
  /** What this frame paints above the tiles. @type {(() => void)[]} */
  #overlays = [];
  /** The area that the next frame must repaint, besides that of its animations. */
  #stale = emptyArea;
  /** The poses in this frame, keyed by 8 * row + col. @type {Map<number, Pose>} */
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
      this.#sheet = undefined;
      const bitmap = await createImageBitmap(sheet);
      if (side === this.#side) this.#sheet = bitmap;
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
      this.#poses.set(8 * row + col, pose);
      this.#stale = union(union(this.#stale, around(row, col, 0)), around(row + y, col + x, Math.max(scale - 1, 0) / 2 + Math.abs(turn)));
    });
  }

  /**
   * Paints something above the tiles for a while.
   * @param {Cell} cell @param {number} reach How far beyond the cell it paints.
   * @param {number} duration @param {(part: number) => void} paint
   */
  effect([row, col], reach, duration, paint, delay = 0) {
    return this.#start(this.#effects, duration, delay, (part) => {
      if (part < 0 || part === 1) return;
      this.#overlays.push(() => paint(part));
      this.#stale = union(this.#stale, around(row, col, reach));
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
    const [{ context }, side, sheet] = [this, this.#side, this.#sheet];
    if (!sheet) return;
    const [left, top] = squareOf(name);
    // On whole pixels a picture is copied, which is crisper and quicker than resampling it.
    const [across, down] = [Math.round((col + x) * this.#pitch), Math.round((row + y) * this.#pitch)];
    const [cos, sin] = [scale * Math.cos(turn), scale * Math.sin(turn)];
    context.setTransform(cos, sin, -sin, cos, across + side / 2, down + side / 2);
    context.globalAlpha = Math.min(alpha, 1);
    context.drawImage(sheet, left * side, top * side, side, side, -side / 2, -side / 2, side, side);
  }

  /** Has a cell painted again in the next frame. @param {Cell} cell */
  repaint([row, col], margin = 0) {
    this.#stale = union(this.#stale, around(row, col, margin));
    this.#requestFrame();
  }

  #requestFrame() {
    if (!this.#requested) requestAnimationFrame((now) => this.#frame(now));
    this.#requested = true;
  }

  /** @param {number} now */
  #frame(now) {
    const passed = (this.#lastFrame ? now - this.#lastFrame || 1 : 16) * this.#motion.rate;
    const changed = this.#stale;
    [this.#stale, this.#overlays, this.#requested] = [emptyArea, [], false];
    this.#poses.clear();
    for (const tweens of [this.#moving, this.#effects]) {
      for (const tween of tweens) {
        tween.elapsed += passed;
        tween.advance(Math.min(tween.elapsed / tween.duration, 1));
        if (tween.elapsed >= tween.duration && tweens.delete(tween)) tween.done();
      }
    }
    if (this.canvas.isConnected) this.#paint(union(changed, this.#stale));
    // What has moved stays stale, so that the next frame wipes it.
    const more = this.#stale !== emptyArea || this.#effects.size > 0;
    this.#lastFrame = more ? now : 0;
    if (more) this.#requestFrame();
  }

  /** @param {Area} area */
  #paint(area) {
    const { context } = this;
    const [top, left, bottom, right] = area.map((edge, i) => Math.min(Math.max(i < 2 ? Math.floor(edge) : Math.ceil(edge), 0), this.#spots.length));
    const [y, x, yEnd, xEnd] = [top, left, bottom, right].map((edge) => Math.round(edge * this.#pitch));
    if (top >= bottom) return;
    context.save();
    context.beginPath();
    context.rect(x, y, xEnd - x, yEnd - y);
    context.clip();
    context.clearRect(x, y, xEnd - x, yEnd - y);
    for (const cages of [false, true]) {
      for (let row = top; row < bottom; row++) {
        for (let col = left; col < right; col++) {
          const { tile, caged } = this.#spots[row][col];
          if (cages && caged) this.picture("[", [row, col]);
          if (!cages && tile !== "" && tile !== "-") this.picture(tile, [row, col], this.#poses.get(8 * row + col));
        }
      }
    }
    for (const overlay of this.#overlays) {
      context.setTransform(this.#pitch, 0, 0, this.#pitch, 0, 0);
      context.globalAlpha = 1;
      overlay();
    }
    context.restore();
  }
}
