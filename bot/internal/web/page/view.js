// The table on the screen. It is given tables, and animates the difference between each and the last.

import { animate, Card, EASE, frame, GLIDE, prefersStill, print, shake } from './card.js';
import { columnLabel, progress } from './describe.js';
import { byId, make } from './dom.js';
import { hitTest, layOut, leftOf, measure } from './layout.js';
import { carry, DEALS, isWaiting, LETTERS, RANKS, RUNS_TO_WIN, runLength, sizeOf, UNKNOWN } from './rules.js';
import { name, say } from './words.js';

/** @import {Place} from './card.js' */
/** @import {Spot} from './layout.js' */
/** @import {Move, Pile, Table} from './rules.js' */

const DEAL = { duration: 340, stagger: 32 };
const RUN = { duration: 400, stagger: 26 };

/** What shows of each card of a pile: nothing, if it is face down. @param {Pile} pile @returns {string[]} */
const faces = (pile) => [...Array(pile.hidden).fill(''), ...pile.cards.map((card) => (card === UNKNOWN ? '' : card))];

export class View {
  element = byId('table');
  stock = byId('stock');
  /** @type {HTMLElement[]} */
  columns = LETTERS.map((letter, c) => {
    const column = make('column', this.element);
    column.dataset.column = letter;
    column.setAttribute('role', 'button');
    column.tabIndex = letter === 'a' ? 0 : -1;
    const head = make('letter', column);
    head.textContent = letter;
    head.dataset.key = String((c + 1) % LETTERS.length);
    make('slot', column);
    return column;
  });
  measures = measure(0, 0);
  /** The column that is spread out to be read, or -1. */
  spread = -1;
  /** When the last finished run will have landed. */
  restsAt = 0;
  /** @type {Card[][]} */
  piles = LETTERS.map(() => []);
  /** @type {Spot[][]} */
  spots = [];

  /** @type {Table | null} */
  #table = null;
  /** The cards that are being dragged. @type {Card[]} */
  #held = [];
  /** Cards that are in the air for the hint, and are no part of the table. */
  #ghosts = make('ghosts', this.element);
  #runSlots = Array.from({ length: RUNS_TO_WIN }, () => make('run', make('run-slot', byId('runs'))));
  #backs = Array.from({ length: DEALS }, () => make('back', this.stock));

  /** Fits the table to its element, and reports whether that has changed. */
  resize() {
    const m = measure(this.element.clientWidth, this.element.clientHeight);
    if (m.height === this.measures.height && m.left === this.measures.left && m.lane === this.measures.lane) return false;
    this.measures = m;
    const sizes = { w: m.cardWidth, h: m.cardHeight, lane: m.lane, letters: m.top };
    for (const [key, size] of Object.entries(sizes)) document.body.style.setProperty(`--${key}`, `${size}px`);
    for (const card of this.element.querySelectorAll('.leaving')) card.remove();
    this.#letGo();
    this.#arrange((card, spot) => card.put(spot));
    return true;
  }

  /** Starts afresh. @param {Table} table @param {boolean} deal Whether the cards come out of the stock. */
  reset(table, deal) {
    this.#letGo();
    for (const card of this.element.querySelectorAll('.card')) card.remove();
    this.#table = table;
    this.spread = -1;
    this.#showRail(table);
    const stock = this.#placeOf(this.#backs[Math.max(table.dealsLeft - 1, 0)]);
    this.piles = table.columns.map((pile, c) =>
      faces(pile).map((face) => {
        const card = new Card(deal ? '' : face, stock);
        this.columns[c].append(card.element);
        return card;
      }),
    );
    this.#arrange((card, spot, c, i) => {
      if (!deal) return card.put(spot);
      card.glide(spot, { duration: DEAL.duration, delay: (Math.min(i, 6) * LETTERS.length + c) * 9 });
      card.turn(faces(table.columns[c])[i]);
    });
  }

  /** @param {Table} table @param {Move | null} [move] The one that led to it, so that its cards can land before their run leaves. */
  show(table, move) {
    if (!this.#table) return this.reset(table, false);
    const finishes = move && table.runs.length > this.#table.runs.length;
    if (finishes) this.#change(this.#table, carry(this.#table, move), 0);
    this.#change(this.#table, table, finishes ? GLIDE + 60 : 0);
  }

  /** @param {Table} before @param {Table} table @param {number} pause How long a finished run lies still. */
  #change(before, table, pause) {
    const wanted = table.columns.map(faces);
    // A card stays if its place still holds the same card, or one of the two is face down.
    const loose = this.piles.map((pile, c) => {
      const first = pile.findIndex((card, i) => i >= wanted[c].length || (card.name && wanted[c][i] && card.name !== wanted[c][i]));
      return first < 0 ? [] : pile.splice(first);
    });
    if (loose[this.spread]?.length || wanted[this.spread]?.length !== this.piles[this.spread]?.length) this.spread = -1;
    if (this.#held.some((card) => loose.flat().includes(card))) this.#letGo();

    const dealt = table.dealsLeft < before.dealsLeft;
    const stock = () => this.#placeOf(this.#backs[Math.max(before.dealsLeft, table.dealsLeft, 1) - 1]);
    /** @type {Map<Card, 'moved' | 'dealt' | 'new'>} */
    const arrivals = new Map();
    for (const [c, pile] of this.piles.entries()) {
      for (const face of wanted[c].slice(pile.length)) {
        const isDealt = dealt && pile.length === wanted[c].length - 1;
        const source = face && !isDealt ? loose.find((cards) => cards.some((card) => card.name === face)) : undefined;
        let card = source?.splice(
          source.findIndex((card) => card.name === face),
          1,
        )[0];
        const returns = table.runs.length < before.runs.length;
        const how = card || returns ? 'moved' : dealt ? 'dealt' : 'new';
        card ??=
          how === 'dealt' ? new Card('', stock()) : new Card(face, this.#placeOf(this.#runSlots[Math.min(table.runs.length, RUNS_TO_WIN - 1)]));
        arrivals.set(card, how);
        pile.push(card);
        this.columns[c].append(card.element);
      }
    }

    this.#table = table;
    this.#arrange((card, spot, c, i) => {
      const how = arrivals.get(card);
      if (how === 'new') {
        card.put(spot);
        animate(card.element, [{ opacity: 0 }, { opacity: 1 }], { duration: GLIDE });
      } else if (how === 'dealt') card.glide(spot, { above: true, duration: DEAL.duration, delay: c * DEAL.stagger });
      else card.glide(spot, { above: Boolean(how) });
      card.turn(wanted[c][i]);
    });
    this.#showRail(table);
    this.#sendOff(loose, before, table, pause, stock);
  }

  /**
   * Sends the cards that have left the table to their run's slot, or back to the stock.
   * @param {Card[][]} loose @param {Table} before @param {Table} table @param {number} pause @param {() => Place} stock
   */
  #sendOff(loose, before, table, pause, stock) {
    let run = before.runs.length;
    for (const cards of loose) {
      const slot = cards.length >= RANKS.length - 1 && run < table.runs.length ? this.#runSlots[run++] : null;
      const home = slot ? this.#placeOf(slot) : cards.length > 0 && table.dealsLeft > before.dealsLeft ? stock() : null;
      for (const [i, card] of cards.entries()) {
        this.element.append(card.element);
        if (slot) card.leave(home, pause + (cards.length - 1 - i) * RUN.stagger, RUN.duration);
        else card.leave(home, 0, GLIDE);
      }
      if (!slot || prefersStill()) continue;
      const lands = pause + RUN.duration;
      this.restsAt = performance.now() + lands + RANKS.length * RUN.stagger;
      animate(slot, [{ opacity: 0 }, { opacity: 1, scale: 1.25, offset: 0.01 }, { scale: 1 }], { delay: lands, duration: 500, fill: 'backwards' });
    }
  }

  /** Lays the table out, and hands each card that is not held to `move`. @param {(card: Card, spot: Spot, column: number, index: number) => void} move */
  #arrange(move = (card, spot) => card.glide(spot, { above: card.place.x !== spot.x })) {
    if (!this.#table) return;
    this.spots = layOut(this.measures, this.#table, this.spread);
    this.element.classList.toggle('has-spread', this.spread >= 0);
    for (const [c, pile] of this.#table.columns.entries()) {
      const column = this.columns[c];
      column.setAttribute('aria-label', columnLabel(pile, c));
      column.classList.toggle('spread', c === this.spread);
      column.classList.toggle('squeezed', this.isSqueezed(c));
      column.classList.toggle('empty', sizeOf(pile) === 0);
      const movable = sizeOf(pile) - runLength(pile);
      for (const [i, card] of this.piles[c].entries()) {
        card.element.style.setProperty('--order', String(i));
        card.element.classList.toggle('covered', this.spots[c][i + 1]?.x === this.spots[c][i].x);
        // While a dealt card is on its way, the cards under it stay as they were.
        if (!isWaiting(pile)) card.element.classList.toggle('stuck', i >= pile.hidden && i < movable);
        if (!this.#held.includes(card)) move(card, this.spots[c][i], c, i);
      }
    }
  }

  /** @param {Table} table */
  #showRail(table) {
    for (const [i, slot] of this.#runSlots.entries()) slot.dataset.suit = table.runs[i] ?? '';
    for (const [i, back] of this.#backs.entries()) {
      back.classList.toggle('gone', i >= table.dealsLeft);
      back.classList.toggle('next', i === table.dealsLeft - 1);
    }
    name(this.stock, say('label.deal', { Number: table.dealsLeft }));
    byId('runs').setAttribute('aria-label', progress(table));
  }

  /** Where a card would have to be to cover an element. @param {Element} element @returns {Place} */
  #placeOf(element) {
    const [box, table] = [element.getBoundingClientRect(), this.element.getBoundingClientRect()];
    const { cardWidth, cardHeight } = this.measures;
    return { x: box.x - table.x + (box.width - cardWidth) / 2, y: box.y - table.y + (box.height - cardHeight) / 2, scale: box.width / cardWidth };
  }

  /** What lies, or is about to, under a point of the window. @param {number} x @param {number} y */
  hit(x, y) {
    const box = this.element.getBoundingClientRect();
    return hitTest(this.measures, this.spots, this.spread, x - box.x, y - box.y);
  }

  /** @param {number} column */
  isSqueezed(column) {
    return this.spots[column].some((spot) => spot.squeezed);
  }

  /** @param {number} column The one to spread out, or -1 for none. */
  spreadOut(column) {
    if (column === this.spread) return;
    this.spread = column;
    this.#arrange();
  }

  get holding() {
    return this.#held.length > 0;
  }

  /** Lifts the last cards of a column. @param {number} column @param {number} count */
  hold(column, count) {
    this.#held = this.piles[column].slice(-count);
    for (const card of this.#held) card.element.classList.add('held');
    this.spreadOut(-1);
  }

  /** @param {Place} place Of the first held card. */
  dragTo({ x, y }) {
    for (const [i, card] of this.#held.entries()) card.put({ x, y: y + i * this.measures.roomy });
  }

  /** Lets go of the held cards. They glide to wherever they belong once `drop` has run. */
  release(drop = () => {}) {
    const held = this.#held;
    this.#letGo();
    drop();
    this.#arrange((card, spot) => card.glide(spot, { above: held.includes(card) }));
  }

  #letGo() {
    for (const card of this.#held) card.element.classList.remove('held');
    this.#held = [];
    this.mark('target', []);
  }

  /** Gives a class to the last cards of some columns, or to the slot of an empty one, and to nothing else. @param {string} mark @param {{column: number, count: number}[]} tails */
  mark(mark, tails) {
    const marked = tails.flatMap(({ column, count }) => [this.columns[column], ...this.piles[column].slice(-count).map((card) => card.element)]);
    for (const element of this.element.querySelectorAll(`.${mark}`)) element.classList.remove(mark);
    for (const element of marked) element.classList.add(mark);
  }

  /** @param {number} column @param {number} count */
  shake(column, count) {
    const cards = this.piles[column].slice(-count).map((card) => card.element);
    for (const element of cards.length > 0 ? cards : this.columns[column].children) shake(element);
  }

  /** Marks a move, and shows pale copies of its cards making it. @param {Move | null} move @param {boolean} rehearse */
  point(move, rehearse) {
    this.mark('hinted', move ? [{ column: move.from, count: move.count }] : []);
    this.mark('aimed', move ? [{ column: move.to, count: 1 }] : []);
    if (!move || rehearse) this.#ghosts.replaceChildren();
    if (!move || !rehearse || !this.#table || prefersStill()) return;
    const landing = layOut(this.measures, carry(this.#table, move), -1)[move.to].slice(-move.count);
    for (const [i, card] of this.piles[move.from].slice(-move.count).entries()) {
      const ghost = make('card ghost', this.#ghosts);
      print(ghost, card.name);
      const [from, to] = [frame(card.place), frame({ x: leftOf(this.measures, move.to), y: landing[i].y })];
      const frames = [
        { ...from, opacity: 0 },
        { ...from, opacity: 0.9, offset: 0.1, easing: EASE },
        { ...to, opacity: 0.9, offset: 0.55 },
        { ...to, opacity: 0.9, offset: 0.75 },
        { ...to, opacity: 0 },
      ];
      animate(ghost, frames, { duration: 1300, iterations: 2 });
    }
  }
}
