// One card on the screen, and the ways in which it moves. Its style always holds where it will come
// to rest, and animations only lead there, so one that is cut short leaves nothing out of place.

import { make } from './dom.js';
import { rankOf, suitOf } from './rules.js';

/** @typedef {{x: number, y: number, scale?: number}} Place */

export const GLIDE = 230;
export const EASE = 'cubic-bezier(0.25, 0.7, 0.25, 1)';
const FLIP = 260;

const reduced = matchMedia('(prefers-reduced-motion: reduce)');
export const prefersStill = () => reduced.matches;

/** Animates, unless the player prefers no motion. @param {Element} element @param {Keyframe[]} frames @param {KeyframeAnimationOptions} options */
export const animate = (element, frames, options) => (prefersStill() ? null : element.animate(frames, options));

/** @param {Element} element */
export function shake(element) {
  const frames = [0, -4, 4, -3, 3, -1, 0].map((x) => ({ transform: `translateX(${x}px)` }));
  animate(element, frames, { duration: 340, easing: 'ease-out' });
}

/** Prints a card's face on an element. @param {HTMLElement} element @param {string} name */
export function print(element, name) {
  element.dataset.suit = suitOf(name);
  element.style.setProperty('--cell', String(rankOf(name) - 1));
}

/** @param {Place} place */
export const frame = ({ x, y, scale = 1 }) => ({ translate: `${x}px ${y}px`, scale: String(scale) });

export class Card {
  element = make('card');
  #back = make('back', this.element);
  /** It is empty while the card is face down. */
  name = '';
  /** @type {Place} */
  place = { x: 0, y: 0 };
  /** @type {Animation | null} */
  #glide = null;
  #landsAt = 0;

  /** @param {string} name @param {Place} place */
  constructor(name, place) {
    this.#show(name);
    this.put(place);
  }

  /** @param {string} name */
  #show(name) {
    this.name = name;
    this.element.dataset.card = name;
    this.element.classList.toggle('down', !name);
    if (name) print(this.element, name);
  }

  /** Turns the card up or down. One that is on its way turns as it lands. @param {string} name */
  turn(name) {
    if (name === this.name) return;
    const wasDown = !this.name;
    this.#show(name);
    const timing = { duration: FLIP, delay: Math.max(0, this.#landsAt - performance.now() - FLIP / 2), fill: /** @type {const} */ ('backwards') };
    const [from, to] = wasDown ? [1, 0] : [0, 1];
    animate(this.#back, [{ opacity: from }, { opacity: from, offset: 0.5 }, { opacity: to, offset: 0.5 }, { opacity: to }], timing);
    animate(
      this.element,
      [{ transform: 'none', easing: 'ease-in' }, { transform: 'scale(0.02, 1.08)', easing: 'ease-out' }, { transform: 'none' }],
      timing,
    );
  }

  /** Puts the card somewhere at once. @param {Place} place */
  put(place) {
    this.#glide?.cancel();
    this.#glide = null;
    this.#landsAt = 0;
    this.place = place;
    this.element.classList.remove('flying');
    this.element.style.translate = frame(place).translate;
  }

  /** Where the card is just now. @returns {Place} */
  #seen() {
    if (!this.#glide) return this.place;
    const style = getComputedStyle(this.element);
    const [x, y] = style.translate.split(' ').map(Number.parseFloat);
    return { x: x || 0, y: y || 0, scale: Number.parseFloat(style.scale) || 1 };
  }

  /** @param {Place} place @param {{above?: boolean, delay?: number, duration?: number}} how Above means over the other columns. */
  glide(place, { above = false, delay = 0, duration = GLIDE } = {}) {
    if (place.x === this.place.x && place.y === this.place.y) return;
    const from = this.#seen();
    const flying = above || this.element.classList.contains('flying');
    this.put(place);
    this.#glide = animate(this.element, [frame(from), frame(place)], { duration, delay, easing: EASE, fill: 'backwards' });
    if (!this.#glide) return;
    this.#landsAt = performance.now() + delay + duration;
    this.element.classList.toggle('flying', flying);
    this.#glide.onfinish = (event) => {
      if (event.target === this.#glide) this.put(place);
    };
  }

  /** Takes the card out of play, to a place or into thin air. @param {Place | null} place @param {number} delay @param {number} duration */
  leave(place, delay, duration) {
    const { element } = this;
    delete element.dataset.card;
    element.classList.remove('stuck', 'held', 'picked', 'hinted');
    element.classList.add('leaving');
    const frames = place ? [frame(this.place), frame(place)] : [{ opacity: 1 }, { opacity: 0 }];
    const flight = animate(element, frames, { duration, delay, easing: 'cubic-bezier(0.5, 0, 0.3, 1)', fill: 'forwards' });
    if (flight) flight.onfinish = flight.oncancel = () => element.remove();
    else element.remove();
  }
}
