// The line where commands are typed.

import {byId} from './dom.js';
import {clearNotice} from './notice.js';
import {closePicker, likeliestSuggestion, markedSuggestion, moveMark, suggest, type} from './picker.js';
import {act, seat} from './session.js';

const form = byId('composer');
const input = /** @type {HTMLInputElement} */ (byId('line'));
const touchScreen = matchMedia('(pointer: coarse)');

let lastSent = '';

/**
 * Runs a command. A refused one is left in the composer, to be put right.
 * @param {string} line
 */
export async function send(line) {
  closePicker();
  input.value = '';
  lastSent = line;
  if (touchScreen.matches) input.blur(); // the keyboard would cover the reply
  const worked = await act('run', {channel: seat.channel, line}, byId('send'));
  if (!worked && input.value === '') input.value = line;
}

form.onsubmit = event => {
  event.preventDefault();
  if (input.value.trim()) send(input.value);
};

input.oninput = () => {
  clearNotice();
  suggest();
};
input.onclick = suggest;
input.onblur = closePicker;

input.onkeydown = event => {
  if (event.isComposing || event.shiftKey) return;
  const taken = {Enter: markedSuggestion(), Tab: likeliestSuggestion()}[event.key];
  if (taken) type(taken.line);
  else if (event.key === 'ArrowUp' && input.value === '') type(lastSent);
  else if (event.key === 'ArrowUp') moveMark(-1);
  else if (event.key === 'ArrowDown') moveMark(1);
  else if (event.key === 'Escape') closePicker();
  else return;
  event.preventDefault();
};

byId('slash').onclick = () => type('/');

// As in Discord, a command can be started from anywhere on the page.
addEventListener('keydown', event => {
  if (event.key === '/' && !event.ctrlKey && !event.metaKey) input.focus();
});
