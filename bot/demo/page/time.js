// Times, written against the demo's clock.

import {element} from './dom.js';

/**
 * Discord's timestamp styles, by their letters.
 * @type {Record<string, Intl.DateTimeFormatOptions>}
 */
const styles = {
  t: {timeStyle: 'short'},
  T: {timeStyle: 'medium'},
  d: {dateStyle: 'short'},
  D: {dateStyle: 'long'},
  f: {dateStyle: 'long', timeStyle: 'short'},
  F: {dateStyle: 'full', timeStyle: 'short'},
};

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const secondsIn = [['year', 365 * 86400], ['month', 30 * 86400], ['day', 86400], ['hour', 3600], ['minute', 60]];

// The browser's own kind of English, if it has one.
const english = navigator.languages.find(language => /^en(-[A-Z]{2})?$/.test(language)) ?? 'en';

let locale = english;
let ahead = 0;

/**
 * As in Discord, times are written in the reader's language.
 * @param {string} wanted
 */
export function setLocale(wanted) {
  locale = wanted.startsWith('en') ? english : wanted;
}

export const now = () => new Date(Date.now() + ahead);

/** @param {number} milliseconds */
export function setClockAhead(milliseconds) {
  ahead = milliseconds;
}

/** @param {Date} when */
function relative(when) {
  const seconds = (when.getTime() - now().getTime()) / 1000;
  const [unit, length] = secondsIn.find(([, length]) => Math.abs(seconds) >= length) ?? ['second', 1];
  return new Intl.RelativeTimeFormat(locale).format(Math.round(seconds / length), unit);
}

/**
 * @param {Date} when
 * @param {string} style One of Discord's letters, or "sent" for a message's own time.
 */
function written(when, style) {
  if (style === 'R') return relative(when);
  if (style !== 'sent') return when.toLocaleString(locale, styles[style]);
  const today = when.toDateString() === now().toDateString();
  return when.toLocaleString(locale, today ? styles.t : {month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit'});
}

/**
 * A time that refreshTimes keeps up to date.
 * @param {Date} when
 * @param {string} style
 */
export function timestamp(when, style) {
  const made = element('time', '', written(when, style));
  made.dateTime = when.toISOString();
  made.dataset.style = style;
  made.title = written(when, 'F');
  return made;
}

export function refreshTimes() {
  for (const time of document.querySelectorAll('time')) {
    const text = time.dataset.style
      ? written(new Date(time.dateTime), time.dataset.style)
      : now().toLocaleString(english, {weekday: 'short', month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', hourCycle: 'h23'}).replaceAll(',', '');
    if (time.textContent !== text) time.textContent = text;
  }
}
