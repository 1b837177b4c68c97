// Starts a game's page, which plays, watches or replays as its data attributes say.

import { byID } from "./dom.js";
import { replay } from "./replay.js";
import { PuzzleSession, Session } from "./session.js";
import { Stage } from "./stage.js";

const stage = new Stage();
const { key = "", replay: replayID, puzzle } = byID("stage").dataset;
const session = replayID ? undefined : puzzle ? new PuzzleSession(stage, puzzle) : new Session(stage, key);
stage.session = session;
if (replayID) replay(stage, replayID);

/** Opens a dialog, with the clock stopped if it may be. @param {string} id */
function ask(id) {
  if (session?.game?.can_pause) session.clock(false);
  /** @type {HTMLDialogElement} */ (byID(id)).showModal();
}

byID("help").addEventListener("click", () => ask("rules"));
byID("resign").addEventListener("click", () => {
  const game = session?.game;
  document.getElementById("may-leave")?.toggleAttribute("hidden", Boolean(game?.view?.ms_allowed) && !game?.can_pause);
  ask("resigning");
});
byID("resign-now").addEventListener("click", () => session?.play("resign"));

document.addEventListener("visibilitychange", () => {
  if (document.hidden && session?.game?.can_pause) session.clock(false);
});

addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("input, textarea");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector("dialog[open]")) return;
  const buttons = [...document.querySelectorAll("button")].filter((button) => !button.closest("[inert], [hidden]"));
  buttons.find((button) => button.dataset.key === event.key.toLowerCase())?.click();
  // The first arrow key goes to the board, wherever the focus was.
  const cursor = document.querySelector('.board [tabindex="0"]');
  if (event.key.startsWith("Arrow") && cursor instanceof HTMLElement) cursor.focus();
});
