// art.svg as an image for a canvas, and where its pictures are.

import { art } from "./dom.js";

export const [sheetColumns, sheetRows, sheetSide] = [8, 6, 100];
export const source = new Image();
source.src = new URL("art.svg", import.meta.url).href;
export const loaded = new Promise((done) => source.addEventListener("load", done));

/** @type {Map<string, number[]>} */
const squares = new Map();

/** Returns a picture's column and row. The style sheet is asked, since that depends on the game's style. @param {string} name */
export function squareOf(name) {
  let square = squares.get(name);
  if (!square) {
    const probe = document.body.appendChild(art(name, "hidden"));
    square = ["--x", "--y"].map((property) => Number(getComputedStyle(probe).getPropertyValue(property)));
    squares.set(name, square);
    probe.remove();
  }
  return square;
}
