// Fingers and the mouse on the table: taps and drags.

import { isEcho } from './echo.js';
import { dropTarget } from './layout.js';
import { movesOf } from './places.js';
import { runLength } from './rules.js';

/** @import {Card} from './card.js' */
/** @import {Game} from './game.js' */
/** @import {Hit} from './layout.js' */

/**
 * @typedef {object} Press
 * @property {PointerEvent} down
 * @property {Hit | null} hit
 * @property {Card | undefined} card
 * @property {{x: number, y: number}} origin Where that card lay.
 * @property {boolean} [strayed] It has travelled too far to be a tap.
 */

/** How far a press travels before it is a drag. */
const SLOP = 6;
/** A drag that is as short and quick as this was meant as a tap. */
const SLIP = { pixels: 14, milliseconds: 250 };

/** @param {Game} game */
export function listenToPointers(game) {
  const { view } = game;
  const table = view.element;
  /** Two thumbs can tap at once, but only one drags. @type {Map<number, Press>} */
  const presses = new Map();
  /** @type {{press: Press, from: number, count: number} | null} */
  let drag = null;
  let pressedAt = -Infinity;

  /** How many cards a press takes, or 0 if its card has gone since. @param {Press} press */
  const countOf = ({ hit, card }) => (hit && card && view.piles[hit.column][hit.index] === card ? view.piles[hit.column].length - hit.index : 0);
  /** @param {Press} press @param {PointerEvent} event */
  const placeOf = ({ origin, down }, event) => ({ x: origin.x + event.clientX - down.clientX, y: origin.y + event.clientY - down.clientY });
  /** @param {Press} press @param {PointerEvent} event */
  const travel = ({ down }, event) => Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);

  /** @param {NonNullable<typeof drag>} drag @param {PointerEvent} event */
  function targetOf({ press, from, count }, event) {
    const legal = movesOf(game.table, from, count).map((move) => move.to);
    const to = dropTarget(view.measures, placeOf(press, event).x, from, legal);
    return { to, legal: legal.includes(to) };
  }

  /** @param {Press} press */
  function startDrag(press) {
    press.strayed = true;
    const count = countOf(press);
    if (!press.hit || !count || drag || !game.open) return;
    const from = press.hit.column;
    if (count > runLength(game.table.columns[from])) return game.refuseStuck(from, count);
    game.pick(null);
    drag = { press, from, count };
    view.hold(from, count);
  }

  /** @param {Press} press */
  function tap(press) {
    const { hit, down } = press;
    if (isEcho(down)) return;
    const count = countOf(press);
    if (view.spread >= 0) {
      const movable = hit && count > 0 && count <= runLength(game.table.columns[hit.column]);
      view.spreadOut(-1);
      if (movable) game.tap(hit.column, count);
    } else if (!hit) game.pick(null);
    else if (game.picked) game.choose(hit.column);
    else if (view.isSqueezed(hit.column) && (hit.index < 0 || view.spots[hit.column][hit.index]?.squeezed)) view.spreadOut(hit.column);
    else if (count) game.tap(hit.column, count);
  }

  /** @param {PointerEvent} event */
  function end(event) {
    const press = presses.get(event.pointerId);
    if (!press) return;
    presses.delete(event.pointerId);
    pressedAt = event.timeStamp;
    const lifted = event.type === 'pointerup';
    if (drag?.press !== press) {
      if (lifted && !press.strayed && !drag) tap(press);
      return;
    }
    const { from, count } = drag;
    const { to } = targetOf(drag, event);
    const slipped = travel(press, event) < SLIP.pixels && event.timeStamp - press.down.timeStamp < SLIP.milliseconds;
    const dropped = lifted && view.holding && countOf(press) === count;
    drag = null;
    view.release(() => {
      if (dropped && slipped) tap(press);
      else if (dropped && to !== from) game.drop({ from, to, count });
    });
  }

  table.addEventListener('pointerdown', (event) => {
    // A first finger means that no other is down, even if the browser never said that it had lifted.
    if (event.isPrimary) {
      presses.clear();
      if (drag) view.release();
      drag = null;
    }
    // A screen reader's press has no size. It is taken as a click on the column.
    if (event.button !== 0 || event.width === 0) return;
    pressedAt = event.timeStamp;
    if (drag || (event.target instanceof Element && event.target.closest('.leaving'))) return;
    const hit = view.hit(event.clientX, event.clientY);
    const card = hit ? view.piles[hit.column][hit.index] : undefined;
    presses.set(event.pointerId, { down: event, hit, card, origin: card?.place ?? { x: 0, y: 0 } });
    table.setPointerCapture(event.pointerId);
  });

  table.addEventListener('pointermove', (event) => {
    const press = presses.get(event.pointerId);
    if (press && !press.strayed && travel(press, event) > SLOP) startDrag(press);
    if (!press || drag?.press !== press || !view.holding) return;
    view.dragTo(placeOf(press, event));
    const { to, legal } = targetOf(drag, event);
    view.mark('target', legal ? [{ column: to, count: 1 }] : []);
  });

  table.addEventListener('pointerup', end);
  table.addEventListener('pointercancel', end);
  // Chromium takes a quick drag for a fling, and then swallows the next tap on a button as the one that stops it.
  table.addEventListener('touchmove', (event) => event.preventDefault(), { passive: false });
  table.addEventListener('contextmenu', (event) => event.preventDefault());
  table.addEventListener('click', (event) => {
    const column = view.columns.findIndex((element) => event.target instanceof Node && element.contains(event.target));
    if (column >= 0 && (event.detail === 0 || event.timeStamp - pressedAt > 1000)) game.choose(column);
  });
}
