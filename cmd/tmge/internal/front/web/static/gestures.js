// Turns swipes, taps, clicks and keys on a board into swaps.

/** @import { Board, Cell } from "./board.js" */

/** A finger that has moved so much of a cell's width is swiping. */
const swipeDistance = 0.25;

/** @type {Record<string, Cell>} */
const arrows = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/** Returns a swap as the API spells it. @param {Cell} from @param {Cell} to */
export function moveOf(from, to) {
  const direction = to[0] === from[0] ? (to[1] < from[1] ? "left" : "right") : to[0] < from[0] ? "up" : "down";
  return `${from[0]} ${from[1]} ${direction}`;
}

/** @param {EventTarget | null} target @returns {Cell | undefined} */
function cellOf(target) {
  const place = target instanceof Element && target.closest("[data-cell]")?.getAttribute("data-cell");
  return place ? /** @type {Cell} */ (place.split(" ").map(Number)) : undefined;
}

/** @param {Board} board @param {(from: Cell, to: Cell) => void} swap */
export function listen(board, swap) {
  const surface = board.element;
  /** @type {Cell | undefined} */
  let picked;
  /** @type {{cell: Cell, x: number, y: number, width: number, pointer: number} | undefined} */
  let press;

  /** @param {Cell} [cell] */
  const pick = (cell) => {
    picked = cell;
    board.mark("picked", cell ? [cell] : []);
  };
  /** @type {(from: Cell, way: Cell) => Cell | undefined} */
  const beside = (from, way) => {
    const to = /** @type {Cell} */ ([from[0] + way[0], from[1] + way[1]]);
    return board.spots[to[0]]?.[to[1]] && to;
  };
  /** @type {(from: Cell, to?: Cell) => void} */
  const push = (from, to) => {
    pick();
    if (to) swap(from, to);
  };
  const tap = (/** @type {Cell} */ cell) => {
    const distance = picked && surface.querySelector(".picked") ? Math.abs(picked[0] - cell[0]) + Math.abs(picked[1] - cell[1]) : Infinity;
    if (picked && distance === 1) push(picked, cell);
    else pick(distance === 0 ? undefined : cell);
  };

  surface.addEventListener("pointerdown", (event) => {
    const cell = cellOf(event.target);
    if (!cell || event.button !== 0) return;
    press = { cell, x: event.clientX, y: event.clientY, width: surface.clientWidth / board.size, pointer: event.pointerId };
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    if (press?.pointer !== event.pointerId) return;
    const [across, down] = [event.clientX - press.x, event.clientY - press.y];
    if (Math.hypot(across, down) < swipeDistance * press.width) return;
    const { cell } = press;
    press = undefined;
    push(cell, beside(cell, Math.abs(across) > Math.abs(down) ? [0, Math.sign(across)] : [Math.sign(down), 0]));
  });
  surface.addEventListener("pointerup", (event) => {
    if (press?.pointer === event.pointerId) tap(press.cell);
    press = undefined;
  });
  surface.addEventListener("pointercancel", () => {
    press = undefined;
  });
  // A click that no pointer made comes from Space, Enter or a screen reader.
  surface.addEventListener("click", (event) => {
    const cell = cellOf(event.target);
    if (cell && event.detail === 0) tap(cell);
  });
  surface.addEventListener("keydown", (event) => {
    const [cell, way] = [cellOf(event.target), arrows[event.key]];
    if (event.key === "Escape") pick();
    if (!cell || !way || event.altKey) return;
    event.preventDefault();
    const to = beside(cell, way);
    if (event.shiftKey || String(picked) === String(cell)) push(cell, to);
    if (to) board.cell(to).focus();
  });
  surface.addEventListener("focusin", ({ target }) => {
    surface.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    /** @type {HTMLElement} */ (target).tabIndex = 0;
  });
  // Safari ignores touch-action for a swipe from the screen's edge, and for a long press.
  surface.addEventListener("touchstart", (event) => event.cancelable && event.preventDefault(), { passive: false });
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
}
