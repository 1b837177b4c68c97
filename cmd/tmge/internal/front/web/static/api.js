// Requests to the server, and the shapes of its answers. docs/api.md describes them.

import { backoff, root, showOffline } from "./live.js";

/**
 * @template [View=any], [Event=any]
 * @typedef {object} Game
 * @property {string} key
 * @property {number} version
 * @property {number} [id]
 * @property {string} game
 * @property {string} family
 * @property {string} title
 * @property {number} seat 0 for a watcher
 * @property {boolean} over
 * @property {number} moves
 * @property {string[]} legal
 * @property {View | null} view
 * @property {Step<View, Event>[]} [steps]
 * @property {Player<View>[]} players
 * @property {boolean} [race]
 * @property {number} [wins]
 * @property {number} [slowdown] real seconds to one of the game's clock
 * @property {number} [watchers]
 * @property {boolean} [can_pause]
 * @property {boolean} [can_resign]
 * @property {{key: string, name: string}} [event]
 * @property {Score[]} [to_beat]
 * @property {string} [notice]
 * @property {string} [stopped]
 * @property {string[]} [rules]
 * @property {Result} [result]
 * @property {Options} [again]
 */

/**
 * @template [View=any]
 * @typedef {object} Player
 * @property {string} name
 * @property {boolean} [computer]
 * @property {boolean} may_move
 * @property {number} score
 * @property {number} [wins]
 * @property {number} [level]
 * @property {number} [points]
 * @property {number} [target]
 * @property {number} [ms_left]
 * @property {boolean} [running]
 * @property {string} [status]
 * @property {View} [view]
 */

/**
 * @template [View=any], [Event=any]
 * @typedef {{seat: number, text: string, event: Event, view?: View}} Step
 */

/**
 * @typedef {object} Result
 * @property {string} headline
 * @property {boolean} success
 * @property {number} [stars]
 * @property {string[]} [lines]
 * @property {{level: number, seat: number, score: number, cleared: boolean}[]} [levels]
 * @property {Score[]} [ranking]
 * @property {{title: string, task: string, medal: string}[]} [achievements]
 * @property {string} [within_reach]
 * @property {string} [share]
 * @property {string} [next]
 */

/** @typedef {{name: string, score: number, seat?: number}} Score */
/** @typedef {{game: string, bot?: string, against?: string, level?: number, daily?: boolean, wins?: number}} Options */

/** Returns the players with their seats, in the order in which a page shows them. @param {Game} game */
export function ownFirst({ players, seat }) {
  const seated = players.map((player, i) => ({ ...player, seat: i + 1 }));
  return seat === 2 ? seated.reverse() : seated;
}

/** An answer that refuses a request. Its message is the server's reason. */
export class Refusal extends Error {
  /** @param {number} status @param {string} reason */
  constructor(status, reason) {
    super(reason.charAt(0).toUpperCase() + reason.slice(1) + (/[.?!]$/.test(reason) ? "" : "."));
    this.status = status;
  }
}

const timeoutMillis = 15_000;

/**
 * Sends a GET, or with a body a POST. It retries until the server answers, which is safe because every
 * request that a game makes is idempotent.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function request(path, body) {
  const headers = { Accept: "application/json", "Content-Type": "application/json" };
  const init = body ? { headers, method: "POST", keepalive: true, body: JSON.stringify(body) } : { headers };
  for (let failures = 0; ; failures++) {
    const answer = await fetch(new URL(path, root), { ...init, signal: AbortSignal.timeout(timeoutMillis) }).catch(() => {});
    // A proxy's own error page is no JSON.
    const data = await answer?.json().catch(() => {});
    const refusal = answer && data && !answer.ok ? new Refusal(answer.status, data.error) : undefined;
    const retry = !data || refusal?.status === 503;
    if (retry || failures > 0) showOffline(retry, refusal?.message);
    if (answer?.status === 401) location.reload();
    if (!retry && refusal) throw refusal;
    if (!retry) return data;
    await new Promise((done) => setTimeout(done, backoff(failures)));
  }
}
