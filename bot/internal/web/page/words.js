// The page's words, which come from the bot's catalogues.

import { sleep } from './dom.js';

/** @import {Text} from './wire.js' */

/** @type {{language: string, messages: Record<string, string>}} */
let words = { language: '', messages: {} };
/** How far the server's clock is ahead of this one, in seconds. */
let ahead = 0;
let loads = 0;

export const language = () => words.language;

/** @param {number} now The server's time. */
export function setClock(now) {
  ahead = now - Date.now() / 1000;
}

/** The server's time, in seconds since 1970. */
export const serverTime = () => Date.now() / 1000 + ahead;

/** Changes to the first of some languages that the bot speaks. @param {readonly string[]} languages */
export async function loadWords(languages) {
  const load = ++loads;
  while (load === loads) {
    try {
      const response = await fetch(`words?in=${encodeURIComponent(languages.join())}`);
      const loaded = await response.json();
      if (response.ok && loaded.messages && load === loads) return label(loaded);
    } catch {
      // The connection may come back.
    }
    await sleep(1000);
  }
}

/** Fills in every fixed label. @param {typeof words} loaded */
function label(loaded) {
  words = loaded;
  document.documentElement.lang = words.language;
  for (const element of document.querySelectorAll('[data-say]')) element.textContent = say(element.getAttribute('data-say') ?? '');
  for (const element of document.querySelectorAll('[data-name]')) name(element, say(element.getAttribute('data-name') ?? ''));
}

/** Names a control that shows no text. @param {Element} element @param {string} text */
export function name(element, text) {
  element.setAttribute('aria-label', text);
  element.setAttribute('title', text);
}

/** A message that is missing shows as its id, since play can go on without it. @param {string} id @param {Record<string, string | number>} values */
export function say(id, values = {}) {
  return (words.messages[id] ?? id).replace(/\{\{\.(\w+)\}\}/g, (_, key) => String(values[key] ?? key));
}

/** @param {string[]} items */
export const list = (items) => new Intl.ListFormat(words.language === 'en' ? 'en-GB' : words.language).format(items);

/** @param {number} time */
function fromNow(time) {
  const seconds = time - serverTime();
  const units = /** @type {const} */ ([
    ['day', 86_400],
    ['hour', 3600],
    ['minute', 60],
  ]);
  const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= 1.5 * size) ?? ['second', 1];
  return new Intl.RelativeTimeFormat(words.language).format(Math.round(seconds / size), unit);
}

/** @param {Text | string | undefined} text @returns {Text} */
export const spans = (text) => (typeof text === 'string' ? [{ text }] : (text ?? []));

/** @param {Text | string | undefined} text */
export const plain = (text) =>
  spans(text)
    .map((span) => (span.time ? fromNow(span.time) : span.text))
    .join('');

/** A space before a column's letter. */
const BEFORE_LETTER = / (?=[a-j](?![\p{L}\d'’→]))/gu;

/** Puts a message in an element, as text only. @param {Element} element @param {Text | string | undefined} text */
export function write(element, text) {
  const parts = spans(text).map((span, i, all) => {
    const own = plain([span]);
    const withNext = plain(all.slice(i, i + 2));
    const unbroken = withNext.replace(BEFORE_LETTER, '\u00a0').slice(0, own.length);
    // The selector after a suit keeps a phone from drawing it as an emoji.
    return { bold: span.bold, shown: unbroken.replace(/[♠♥♦♣]/g, '$&\ufe0e') };
  });
  if (element.textContent === parts.map((part) => part.shown).join('')) return;
  element.replaceChildren(
    ...parts.map(({ bold, shown }) => {
      const part = document.createElement(bold ? 'b' : 'span');
      part.textContent = shown;
      return part;
    }),
  );
}
