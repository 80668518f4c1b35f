// The line of text under the table, and what a screen reader is told.

import { byId, make } from './dom.js';
import { plain, write } from './words.js';

/** @import {Text} from './wire.js' */

/** Has a screen reader say something. @param {Text | string | undefined} text */
export function announce(text) {
  const log = byId('spoken');
  if (!plain(text)) return;
  make('', log).textContent = plain(text);
  while (log.children.length > 3) log.firstElementChild?.remove();
}

export class Note {
  /** @type {Text | string | undefined} */
  #standing;
  /** @type {Text | string | undefined} */
  #passing;
  #timer = 0;
  #sticks = false;

  /** Sets what shows while there is nothing else to say. @param {Text | string | undefined} text */
  stand(text) {
    this.#standing = text;
    this.#draw();
  }

  /**
   * Says something until the next move, or for a while if none comes.
   * @param {Text | string | undefined} text
   * @param {boolean} sticks Whether it must not be missed: it then stays for that while, and after it until a move.
   */
  tell(text, sticks = false) {
    if (!plain(text)) return;
    announce(text);
    clearTimeout(this.#timer);
    this.#passing = text;
    this.#sticks = sticks;
    const expire = () => {
      this.#sticks = false;
      if (!sticks) this.clear();
    };
    this.#timer = setTimeout(expire, 3000 + 50 * plain(text).length);
    this.#draw();
  }

  /** @param {boolean} always Whether to clear even what sticks. */
  clear(always = false) {
    if (this.#sticks && !always) return;
    this.#passing = undefined;
    this.#sticks = false;
    this.#draw();
  }

  #draw() {
    write(byId('note-text'), this.#passing ?? this.#standing);
    byId('note').classList.toggle('passing', Boolean(this.#passing));
  }
}
