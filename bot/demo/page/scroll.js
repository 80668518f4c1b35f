// Where the channel is scrolled to.

import {byId} from './dom.js';

const scroller = byId('scroller');
/** Empty room after the last message, so that a message can shrink and stay put. */
const slack = byId('slack');

/** @type {Element | null} */
let lastUsed = null;
scroller.addEventListener('click', event => {
  lastUsed = /** @type {Element} */ (event.target).closest('.message');
}, {capture: true});

/** Whether the visitor is keeping up with the channel, and not reading further back. */
export const atEnd = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 8;

// A phone's keyboard takes its room from the top of the channel, not from the newest message.
let height = 0;
new ResizeObserver(() => {
  if (scroller.clientHeight < height) scroller.scrollTop += height - scroller.clientHeight;
  height = scroller.clientHeight;
}).observe(scroller);

/**
 * How far below the channel's top edge something starts.
 * @param {Element} part
 */
const depthOf = part => part.getBoundingClientRect().top - scroller.getBoundingClientRect().top;

/**
 * How far below the channel's bottom edge something ends.
 * @param {Element} part
 */
const overflowOf = part => part.getBoundingClientRect().bottom - scroller.getBoundingClientRect().bottom;

/** @param {Element} part */
const inSight = part => depthOf(part) < scroller.clientHeight && overflowOf(part) > -scroller.clientHeight;

/**
 * Scrolls to the newest message. One that is too tall for the screen shows its
 * start if it is for reading, and otherwise its picture and buttons.
 */
export function showNewest() {
  slack.style.height = '';
  lastUsed = null;
  scroller.scrollTop = scroller.scrollHeight;
  const newest = scroller.querySelector('.message:last-child') ?? byId('intro');
  if (!newest.querySelector('.picture')) {
    scroller.scrollTop += Math.min(0, depthOf(newest));
  }
}

/**
 * Makes a change to the messages while the buttons last used, or else the
 * lowest ones in sight, stay where they are on the screen.
 * @param {() => void} change
 */
export function holdingStill(change) {
  const message = lastUsed && inSight(lastUsed) ? lastUsed : [...scroller.querySelectorAll('.message')].findLast(inSight);
  const rows = message?.querySelector('.rows');
  if (!message || !rows) return change();
  const overflow = Math.max(0, overflowOf(message));
  const top = rows.getBoundingClientRect().top;
  const drift = () => rows.getBoundingClientRect().top - top;

  change();
  slack.style.height = '';
  if (!message.isConnected) return;
  scroller.scrollTop += drift();
  // Room below is worth having only while it pushes none of the text out of sight.
  if (drift() >= 1 && rows.hasChildNodes() && depthOf(message.querySelector('.content') ?? message) >= drift()) {
    slack.style.height = `${drift()}px`;
    scroller.scrollTop += drift();
  }
  // Stillness is not worth hiding a new row of buttons for.
  scroller.scrollTop += Math.max(0, overflowOf(message) - overflow);
}
