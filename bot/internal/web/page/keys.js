// The keyboard. The keys that are not about the columns press the page's own buttons.

import { button, byId } from './dom.js';
import { LETTERS, runLength } from './rules.js';

/** @import {Game} from './game.js' */

/** The button of each key. It is pressed only if it shows. @type {Record<string, string>} */
const BUTTONS = {
  u: 'undo',
  h: 'hint',
  d: 'stock',
  f: 'finish',
  p: 'plan',
  m: 'more',
  ArrowLeft: 'step-back',
  ArrowRight: 'step-on',
  Escape: 'leave-solution',
};
const MAY_REPEAT = ['u', 'ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'];

/** The key, by its place if the layout has no digit or Latin letter there. @param {KeyboardEvent} event */
function keyOf({ key, code }) {
  if (/^[a-z0-9]$/i.test(key)) return key.toLowerCase();
  return /^(?:Digit|Key)(.)$/.exec(code)?.[1].toLowerCase() ?? key;
}

/** @param {Game} game */
export function listenToKeys(game) {
  const { view } = game;
  let cursor = 0;

  view.element.addEventListener('focusin', ({ target }) => {
    for (const [c, column] of view.columns.entries()) {
      column.tabIndex = column === target ? 0 : -1;
      if (column === target) cursor = c;
    }
  });

  /** Reports whether the key was for the columns. @param {string} key */
  function onColumns(key) {
    const onTable = document.activeElement === view.columns[cursor];
    const { picked } = game;
    const { spread } = view;
    if (key !== 'ArrowUp') view.spreadOut(-1);
    if (/^\d$/.test(key)) {
      const column = (Number(key) + 9) % LETTERS.length;
      view.columns[column].focus();
      game.choose(column);
    } else if (key === 'ArrowLeft' || key === 'ArrowRight') {
      const step = key === 'ArrowLeft' ? LETTERS.length - 1 : 1;
      view.columns[onTable ? (cursor + step) % LETTERS.length : cursor].focus();
    } else if (picked && (key === 'ArrowUp' || key === 'ArrowDown')) {
      const count = picked.count + (key === 'ArrowUp' ? 1 : -1);
      if (count >= 1 && count <= runLength(game.table.columns[picked.column])) game.pick({ ...picked, count });
    } else if (onTable && key === 'ArrowUp') {
      if (view.isSqueezed(cursor)) view.spreadOut(cursor);
    } else if (key === 'Enter' || key === ' ') {
      if (!onTable && document.activeElement !== document.body) return false;
      view.columns[cursor].focus();
      game.choose(cursor);
    } else if (key === 'Escape') {
      if (spread < 0) game.dismiss();
    } else return false;
    return true;
  }

  document.addEventListener('keydown', (event) => {
    if (event.altKey || byId('game').hidden || document.querySelector('dialog[open]') || view.holding) return;
    document.body.classList.add('keyed');
    let key = keyOf(event);
    if (event.ctrlKey || event.metaKey) {
      if (key !== 'z' || event.shiftKey) return;
      key = 'u';
    }
    if (event.target instanceof HTMLInputElement && key.startsWith('Arrow')) return;
    if (event.repeat && !MAY_REPEAT.includes(key)) return;
    const control = key in BUTTONS && button(BUTTONS[key]).getClientRects().length > 0 ? button(BUTTONS[key]) : null;
    control?.click();
    if (control || (!game.watching && onColumns(key))) event.preventDefault();
  });
}
