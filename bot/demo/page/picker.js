// The suggestions above the composer.

import {complete} from './api.js';
import {byId, element} from './dom.js';
import {seat} from './session.js';

/** @import {Suggestion} from './api.js' */

const picker = byId('picker');
const list = byId('suggestions');
const input = /** @type {HTMLInputElement} */ (byId('line'));

/** @type {Suggestion[]} Empty while those on the screen are for an older line. */
let offered = [];
let marked = -1;
/** Tells the answer to the latest question from answers that come late. */
let asked = 0;

// The input keeps the focus, and a phone its keyboard.
picker.onmousedown = event => event.preventDefault();

/** Shows what could come next on the line. */
export async function suggest() {
  const question = forget();
  const completion = await complete(seat.player, seat.channel, input.value).catch(() => null);
  if (question !== asked) return;
  if (!completion?.title) return closePicker();
  offered = completion.suggestions ?? [];
  byId('picker-heading').replaceChildren(element('strong', '', completion.title), ' ', completion.help);
  list.replaceChildren(...offered.map(drawSuggestion));
  list.scrollTop = 0;
  picker.hidden = false;
  picker.dataset.line = input.value;
  input.ariaExpanded = 'true';
  if (completion.unfinished) moveMark(1);
}

export function closePicker() {
  forget();
  picker.hidden = true;
  input.ariaExpanded = 'false';
}

function forget() {
  offered = [];
  mark(-1);
  return ++asked;
}

/**
 * @param {Suggestion} suggestion
 * @param {number} index
 */
function drawSuggestion(suggestion, index) {
  const made = element('div', 'suggestion', element('span', '', suggestion.label), element('small', '', suggestion.help));
  made.id = `suggestion-${index}`;
  made.role = 'option';
  made.dataset.suggestion = suggestion.label;
  made.onclick = () => type(suggestion.line);
  return made;
}

/** @param {number} index -1 for none. */
function mark(index) {
  marked = index;
  [...list.children].forEach((line, i) => { line.ariaSelected = String(i === index); });
  list.children[index]?.scrollIntoView({block: 'nearest'});
  input.setAttribute('aria-activedescendant', list.children[index]?.id ?? '');
}

/** @param {1 | -1} step */
export function moveMark(step) {
  if (offered.length > 0) mark(marked < 0 && step < 0 ? offered.length - 1 : (marked + step + offered.length) % offered.length);
}

/** @returns {Suggestion | undefined} */
export const markedSuggestion = () => offered[marked];

/** @returns {Suggestion | undefined} */
export const likeliestSuggestion = () => offered[Math.max(marked, 0)];

/**
 * Puts a line in the composer, for the visitor to go on with.
 * @param {string} line
 */
export function type(line) {
  input.value = line;
  input.focus();
  input.setSelectionRange(line.length, line.length);
  input.scrollLeft = input.scrollWidth;
  suggest();
}
