// Plays a stored game on the stage, with buttons and a slider to move through it.

import { Refusal, request } from "./api.js";
import { byID, write } from "./dom.js";

/** @import { Game, Player, Step } from "./api.js" */
/** @import { Stage } from "./stage.js" */

/** @param {Stage} stage @param {string} id */
export async function replay(stage, id) {
  /** @type {{game: Game, frames: {before: object, players: Player[], step: Step}[]}} */
  let recording;
  try {
    recording = await request(`play/replay/${id}/moves`);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return stage.showFailure(error.message);
  }
  const { game, frames } = recording;
  if (frames.length === 0) return stage.showFailure(game.notice ?? "No move has been made in this game.");
  const slider = /** @type {HTMLInputElement} */ (byID("position"));
  let shown = 0;
  let playing = false;
  /** Chains the updates, so that they run one at a time. @type {Promise<void>} */
  let work = Promise.resolve();

  /** The game after so many moves. @param {number} count @returns {Game} */
  const after = (count) => ({
    ...game,
    view: frames[count]?.before ?? frames[count - 1].step.view,
    players: frames[count]?.players ?? game.players,
    over: count === frames.length,
    result: count === frames.length ? game.result : undefined,
  });
  /** @param {number} count @param {boolean} animated */
  const goTo = async (count, animated) => {
    if (count < 0 || count > frames.length) return;
    shown = count;
    slider.value = String(count);
    write(byID("count"), `${count} / ${frames.length}`);
    if (!animated) stage.say(frames[count - 1]?.step.text ?? "");
    await stage.update({ ...after(count), steps: animated ? [frames[count - 1].step] : [] });
  };
  const setPlaying = (/** @type {boolean} */ value) => {
    playing = value;
    write(byID("play"), playing ? "Pause" : "Play");
  };
  /** Cuts short what is being shown, and does something else. @param {() => Promise<void>} next */
  const interrupt = (next) => {
    setPlaying(false);
    if (stage.busy) stage.motion.rate = Infinity;
    work = work.then(next);
  };
  const play = async () => {
    setPlaying(true);
    if (shown === frames.length) await goTo(0, false);
    while (playing && shown < frames.length) {
      await goTo(shown + 1, true);
      await stage.motion.wait(200);
    }
    setPlaying(false);
  };

  slider.max = String(frames.length);
  slider.addEventListener("input", () => {
    const count = slider.valueAsNumber;
    interrupt(() => goTo(count, false));
  });
  byID("previous").addEventListener("click", () => interrupt(() => goTo(shown - 1, false)));
  byID("next").addEventListener("click", () => interrupt(() => goTo(shown + 1, true)));
  byID("play").addEventListener("click", () => interrupt(playing ? async () => {} : play));
  work = goTo(0, false).then(play);
}
