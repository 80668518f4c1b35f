// A message's buttons and menus.

import {button, element, link, openDialog, setChildren} from './dom.js';
import {act} from './session.js';

/** @import {Button, Menu, MenuOption, Message} from './api.js' */

/**
 * How long a press takes to reach Discord, in milliseconds. A second tap within
 * it is aimed at the old buttons, and a slightly slower one lands on the new.
 */
const latency = 100;

/** How long after a press a tap is the tail of a double tap, in milliseconds. The bot holds its buttons back as long. */
const doubleTap = 700;
let lastPress = -Infinity;

// A second tap that misses the buttons must not enlarge the picture, or dismiss the message.
addEventListener('click', event => {
  const target = /** @type {Element} */ (event.target);
  if (target.closest('.rows .button')) lastPress = event.timeStamp;
  else if (target.closest('.picture, .dismiss') && event.timeStamp - lastPress <= doubleTap) event.stopPropagation();
}, {capture: true});

/** By Discord's numbers. */
const styleNames = ['', 'primary', 'secondary', 'success', 'danger'];

/**
 * Brings the rows up to date. A button is the same element as the one that was
 * in its place, so the keyboard's focus survives an edit.
 * @param {HTMLElement} rows
 * @param {Message} message
 */
export function drawRows(rows, message) {
  /** @type {Use} */
  const use = (action, control, component, values) => {
    act(action, {message: message.id, edits: message.edits, component, values}, control, latency);
  };
  setChildren(rows, (message.rows ?? []).map(({buttons = [], menu}, i) => {
    const row = rows.children[i] ?? element('div', 'row');
    setChildren(row, menu ? [drawMenu(menu, use)] : buttons.map((b, j) => b.url ? drawLink(b, b.url, row.children[j]) : drawButton(b, row.children[j], use)));
    return row;
  }));
}

/** @typedef {(action: 'press' | 'pick', control: Element, component: string, values?: string[]) => void} Use */

/** @param {{emoji: string, label: string}} labelled */
function caption({emoji, label}) {
  return [emoji && element('span', 'emoji', emoji), label && element('span', 'label', label)].filter(part => part !== '');
}

/**
 * @param {Button} spec
 * @param {Element | undefined} old
 * @param {Use} use
 */
function drawButton(spec, old, use) {
  const made = old instanceof HTMLButtonElement && old.matches('.button') ? old : element('button');
  made.className = `button ${styleNames[spec.style]}`;
  made.disabled = spec.disabled;
  made.dataset.button = spec.id;
  made.dataset.label = spec.label || spec.emoji;
  made.onclick = () => use('press', made, spec.id);
  made.replaceChildren(...caption(spec));
  return made;
}

/**
 * @param {Button} spec
 * @param {string} url
 * @param {Element | undefined} old
 */
function drawLink(spec, url, old) {
  // The web board is served beside this page, whose port may have been forwarded to another.
  const {pathname, hash} = new URL(url);
  const address = pathname === '/web/' ? location.origin + pathname + hash : url;
  const made = old instanceof HTMLAnchorElement && old.href === address ? old : link('button', address);
  made.dataset.label = spec.label || spec.emoji;
  made.replaceChildren(...caption(spec));
  return made;
}

/**
 * @param {Menu} menu
 * @param {Use} use
 */
function drawMenu(menu, use) {
  const chosen = menu.options.find(option => option.default);
  const made = button(
    'menu',
    () => openMenu(menu, made, option => use('pick', made, menu.id, [option.value])),
    ...(chosen ? caption(chosen) : [element('span', 'label placeholder', menu.placeholder || 'Make a selection')]),
  );
  made.disabled = menu.disabled;
  made.ariaHasPopup = 'dialog';
  made.dataset.menu = menu.id;
  return made;
}

/**
 * @param {Menu} menu
 * @param {HTMLElement} opener
 * @param {(option: MenuOption) => void} onPick
 */
function openMenu(menu, opener, onPick) {
  const dialog = openDialog('menu', ...menu.options.map(option => {
    const line = button('option', () => onPick(option), element('span', '', ...caption(option)), element('small', '', option.description));
    line.dataset.option = option.value;
    line.ariaCurrent = String(option.default);
    line.autofocus = option.default;
    return line;
  }));
  // On a desktop it drops from the menu, or rises where there is no room. A phone ignores these.
  const {left, width, top, bottom} = opener.getBoundingClientRect();
  dialog.style.setProperty('--left', `${left}px`);
  dialog.style.setProperty('--width', `${width}px`);
  const needed = dialog.offsetHeight + 4;
  dialog.style.setProperty('--top', `${bottom + needed < innerHeight ? bottom + 4 : Math.max(4, top - needed)}px`);
}
