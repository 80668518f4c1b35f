// Opening and closing the page's dialogs. One shows at a time.

import { button, byId, find } from './dom.js';
import { write } from './words.js';

/** @import {Text} from './wire.js' */

export function closeDialogs() {
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
}

/** @param {string} id */
export function openDialog(id) {
  const dialog = find(`#${id}`, HTMLDialogElement);
  closeDialogs();
  dialog.showModal();
  return dialog;
}

/** Has each dialog close at its own button, and at a tap beside it. */
export function wireDialogs() {
  for (const dialog of document.querySelectorAll('dialog')) {
    dialog.addEventListener('click', ({ target }) => {
      if (target === dialog || (target instanceof Element && target.closest('[data-closes]'))) dialog.close();
    });
  }
}

/** Asks before something that cannot be taken back. @param {Text | string} question @param {string} yes Its label. @returns {Promise<boolean>} */
export function agree(question, yes) {
  write(byId('question-text'), question);
  button('yes').textContent = yes;
  const dialog = openDialog('question');
  // Decided once, so that the buttons never move under a finger.
  dialog.classList.toggle('low', document.querySelector('.card.hinted') !== null);
  return new Promise((resolve) => {
    button('yes').onclick = () => resolve(true);
    dialog.onclose = () => dialog.open || resolve(false); // An earlier question's closing can be reported late.
  });
}
