// Offers a result as a picture and as text.

import { ownFirst } from "./api.js";
import { byID, write } from "./dom.js";
import { loaded, sheetSide, source, squareOf } from "./sheet.js";

/** @import { Game, Result } from "./api.js" */

const [width, height] = [1200, 800];

/**
 * Opens the dialog. Browsers offer their own sharing only to https pages, so saving and copying are always there.
 * @param {Game} game @param {Result} result
 */
export async function share(game, result) {
  await loaded;
  const canvas = paint(game, result);
  const text = result.share ?? "";
  const box = /** @type {HTMLTextAreaElement} */ (byID("share-text"));
  const png = await new Promise((done) => canvas.toBlob(done));
  const files = [new File([png], "tmge.png", { type: "image/png" })];
  const picture = canvas.toDataURL();
  box.value = text;
  Object.assign(byID("share-picture"), { src: picture, alt: result.headline });
  byID("share-save").setAttribute("href", picture);
  byID("share-send").hidden = !navigator.share;
  byID("share-send").onclick = () => navigator.share(navigator.canShare?.({ files }) ? { files, text } : { text }).catch(() => {});
  write(byID("share-copy"), "Copy text");
  byID("share-copy").onclick = () => {
    box.select();
    // The newer Clipboard API is missing on plain http.
    if (document.execCommand("copy")) write(byID("share-copy"), "Copied");
  };
  /** @type {HTMLDialogElement} */ (byID("sharing")).showModal();
}

/** @param {Game} game @param {Result} result */
function paint(game, { headline, stars, levels = [], success, achievements }) {
  const { title, seat, view, family } = game;
  const players = ownFirst(game);
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { fontFamily } = getComputedStyle(document.body);
  /** @type {(name: string, x: number, y: number, size: number, turn?: number) => void} */
  const picture = (name, x, y, size, turn = 0) => {
    const [left, top] = squareOf(name);
    context.setTransform(Math.cos(turn), Math.sin(turn), -Math.sin(turn), Math.cos(turn), x, y);
    context.drawImage(source, left * sheetSide, top * sheetSide, sheetSide, sheetSide, -size / 2, -size / 2, size, size);
    context.resetTransform();
  };
  /** @type {(text: string, y: number, size: number, fillStyle?: string) => void} */
  const line = (text, y, size, fillStyle = "#fff") => {
    Object.assign(context, { font: `800 ${size}px ${fontFamily}`, textAlign: "center", fillStyle });
    const fitting = Math.min(size, (size * 0.7 * width) / context.measureText(text).width);
    Object.assign(context, { font: `800 ${fitting}px ${fontFamily}` }).fillText(text, width / 2, y);
  };

  const sky = context.createRadialGradient(width / 2, 260, 0, width / 2, 260, 760);
  sky.addColorStop(0, "#7c4de8");
  sky.addColorStop(1, "#231545");
  Object.assign(context, { fillStyle: sky }).fillRect(0, 0, width, height);
  const trim = view?.colours ?? (family === "throws" ? ["paper", "rock", "scissors"] : ["long-sword", "guard", "battle-axe", "spear", "warhammer"]);
  for (let i = 0; i < 12; i++) {
    const inset = 60 + 30 * ((i >> 1) % 2);
    picture(trim[i % trim.length], i % 2 ? width - inset : inset, 60 + 136 * (i >> 1), 120, Math.sin(2.4 * i) / 2);
  }

  line(title, 100, 54, "#e4dcff");
  if (stars === undefined) picture(success ? "trophy" : "guard", width / 2, 255, 240);
  for (let i = 0; stars !== undefined && i < 3; i++) {
    context.globalAlpha = i < stars ? 1 : 0.2;
    picture("star", width / 2 + 210 * (i - 1), i === 1 ? 240 : 275, i === 1 ? 240 : 180, (i - 1) / 5);
  }
  context.globalAlpha = 1;
  const own = levels.filter((level) => level.seat === seat);
  if (levels.length > 0) line(players.map(({ score }) => score.toLocaleString()).join(" : "), 530, 160, "#ffe04a");
  else line(headline, 490, 84, "#ffe04a");
  line(players.map(({ name }) => `\u2068${name}\u2069`).join(" v "), 610, 56);
  if (achievements) line(`★ ${achievements.map((earned) => earned.title).join("   ★ ")}`, 685, 44, "#ffe04a");
  else if (own.length > 1) line(own.map(({ cleared, score }) => `${cleared ? "✓" : "✗"} ${score}`).join("   "), 685, 44, "#e4dcff");
  line("tmge", 765, 36, "#b195ff");
  return canvas;
}
