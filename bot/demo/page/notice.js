// The line above the composer, for what the demo itself has to say.

import {button, byId, element} from './dom.js';

const notice = byId('notice');
let said = '';

/** @param {string} text */
export function showError(text) {
  if (text === said) return;
  said = text;
  const close = button('close', () => clearNotice(), '×');
  close.ariaLabel = 'Close';
  notice.replaceChildren(element('span', '', text), close);
  notice.hidden = false;
}

/** @param {string} [only] Leaves any other text up. */
export function clearNotice(only = said) {
  if (only !== said) return;
  said = '';
  notice.hidden = true;
}
