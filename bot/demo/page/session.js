// Who the visitor is and where, the view on the screen, and acting on it.

import {follow, perform, unreachable} from './api.js';
import {preloadEdits} from './attachments.js';
import {clearNotice, showError} from './notice.js';

/** @import {Action, Details, View} from './api.js' */

/** Kept in the address, as in #player=2&channel=daily, so that it outlives a reload. */
export const seat = {player: 1, channel: 'play'};

/** @type {(view: View) => void} */
let draw;
/** @type {View | undefined} */
let latest;
/** @type {View | undefined} */
let shown;
let drawing = Promise.resolve();
let stopFollowing = () => {};

/** @param {(view: View) => void} drawView */
export function begin(drawView) {
  draw = drawView;
  addEventListener('hashchange', readSeat);
  document.addEventListener('visibilitychange', refollow);
  readSeat();
  refollow();
}

/** @param {Partial<typeof seat>} change */
export function moveTo(change) {
  const {player, channel} = {...seat, ...change};
  history.replaceState(null, '', `#player=${player}&channel=${channel}`);
  readSeat();
}

function readSeat() {
  const address = new URLSearchParams(location.hash.slice(1));
  const before = seat.player;
  seat.player = Number(address.get('player')) || 1;
  seat.channel = address.get('channel') ?? 'play';
  clearNotice();
  if (seat.player !== before) refollow();
  else if (shown?.player === seat.player) draw(shown);
}

// A browser allows six connections to a host, so hidden tabs give theirs up.
function refollow() {
  stopFollowing();
  if (document.hidden && shown) return;
  stopFollowing = follow(seat.player, receive, connected => {
    if (connected) clearNotice(unreachable);
    else if (seat.player !== 1 && !shown?.players[seat.player - 1]) moveTo({player: 1}); // the address names no player
    else showError(unreachable);
  });
}

/**
 * Resolves once this view, or a later one, is on the screen.
 * @param {View} view
 */
function receive(view) {
  if (view.player === seat.player && view.serial > (latest?.serial ?? 0)) {
    latest = view;
    drawing = drawing.then(drawLatest).catch(reportError);
  }
  return drawing;
}

async function drawLatest() {
  while (latest && latest !== shown && latest.player === seat.player) {
    const view = latest;
    await preloadEdits(shown, view);
    if (view === latest && view.player === seat.player) draw(shown = view);
  }
}

/**
 * Does something as the current player, and shows the effect or the refusal.
 * While it lasts, the control that began it has the attribute data-pending.
 * @param {Action} action
 * @param {Details} details
 * @param {Element} control
 * @param {number} [delay] Milliseconds to wait before sending it.
 * @returns {Promise<boolean>} Whether it worked.
 */
export async function act(action, details, control, delay = 0) {
  const {player} = seat;
  clearNotice();
  countPending(control, 1);
  try {
    if (delay) await new Promise(resolve => setTimeout(resolve, delay));
    await receive(await perform(player, action, details));
    return true;
  } catch (error) {
    showError(/** @type {Error} */ (error).message);
    return false;
  } finally {
    countPending(control, -1);
  }
}

/**
 * A control that is tapped twice is pending until both taps are answered.
 * @param {Element} control
 * @param {1 | -1} change
 */
function countPending(control, change) {
  const count = Number(control.getAttribute('data-pending')) + change;
  if (count > 0) control.setAttribute('data-pending', String(count));
  else control.removeAttribute('data-pending');
}
