// Maps each family of games to its screen, and each game to its style of tiles.

import { FightScreen } from "./fight.js";
import { ThrowScreen } from "./throws.js";
import { TileScreen } from "./tiles.js";

/** @import { Game, Step } from "./api.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(game: Game) => void} show Draws the game at rest.
 * @property {(step: Step, game: Game) => Promise<void>} animate Shows one move, from what was drawn last.
 */

/** @type {Record<string, new (stage: Stage, game: Game) => Screen>} */
const screens = {
  tiles: TileScreen,
  campaign: TileScreen,
  duel: FightScreen,
  melee: FightScreen,
  throws: ThrowScreen,
};

/** The class that picks a game's tiles, if they are not sweets. @type {Record<string, string>} */
const styles = { bejeweled: "gems", blitz: "gems" };

/** @param {Stage} stage @param {Game} game */
export function screenFor(stage, game) {
  document.body.classList.add(styles[game.game] ?? "sweets");
  return new screens[game.family](stage, game);
}
