// Where every card lies on a table of a given size, and which card is under a point. All measures are in pixels.

import { follows, LETTERS, runLength, sizeOf } from './rules.js';

/** @import {Pile, Table} from './rules.js' */

/**
 * @typedef {object} Measures
 * @property {number} height Of the table.
 * @property {number} left Of the first lane.
 * @property {number} lane The width of a column, with its share of the gaps.
 * @property {number} top Of the cards, below the letters.
 * @property {number} cardWidth
 * @property {number} cardHeight
 * @property {'large' | 'small'} index Which print of the cards suits that width.
 * @property {number} roomy How much shows of a covered card where there is room.
 * @property {number} readable The least that shows all of its index.
 */

/** @typedef {{x: number, y: number, squeezed: boolean}} Spot A card's corner. A squeezed card cannot be read. */
/** @typedef {{column: number, index: number}} Hit The index counts hidden cards too. It is -1 above the cards and Infinity below. */

const CARD_SHAPE = 1.4;
const MARGIN = 2;

/** @param {number} width @param {number} height @returns {Measures} */
export function measure(width, height) {
  const widest = (width - 2 * MARGIN) / LETTERS.length;
  const cardWidth = Math.max(16, Math.floor(Math.min(widest * 0.96, height / 6.1, 60 + height / 18, 150)));
  const lane = Math.min(widest, cardWidth * 1.2);
  const index = cardWidth < 44 ? 'large' : 'small';
  const readable = cardWidth * (index === 'large' ? 0.4 : 0.31);
  const roomy = Math.max(cardWidth * 0.38, Math.min(cardWidth * 0.7, height / 16, 32), readable);
  const top = Math.round(Math.max(17, Math.min(height / 22, 30)));
  return {
    height,
    left: (width - lane * LETTERS.length) / 2,
    lane,
    top,
    cardWidth,
    cardHeight: Math.round(cardWidth * CARD_SHAPE),
    index,
    roomy,
    readable,
  };
}

/** @param {Measures} m @param {number} column */
export const leftOf = (m, column) => Math.round(m.left + column * m.lane + (m.lane - m.cardWidth) / 2);
/** How far down a column its last card may start. @param {Measures} m */
const roomOf = (m) => Math.max(m.height - m.top - m.cardHeight - m.cardWidth / 12, 1);
/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/**
 * How much shows of each covered card. A column that is too tall gives up first what tells the player least:
 * spare room, then the middles of runs, whose ends say what they hold, and then the other buried cards.
 * @param {Measures} m @param {Pile} pile
 */
function strips(m, pile) {
  const { cards, hidden } = pile;
  const { roomy, readable } = m;
  const sliver = Math.max(2, m.cardWidth * 0.06);
  const stages = [
    { hidden: roomy * 0.4, middle: roomy, movableMiddle: roomy, buried: roomy, movable: roomy },
    { hidden: sliver, middle: readable, movableMiddle: readable, buried: readable, movable: readable },
    { hidden: sliver, middle: sliver, movableMiddle: readable, buried: readable, movable: readable },
    { hidden: sliver, middle: sliver, movableMiddle: sliver, buried: readable, movable: readable },
    { hidden: 1, middle: 1, movableMiddle: sliver, buried: 1, movable: readable },
  ];
  const firstMovable = cards.length - runLength(pile);
  const kinds = Array.from({ length: Math.max(sizeOf(pile) - 1, 0) }, (_, at) => {
    const i = at - hidden;
    if (i < 0) return 'hidden';
    const middle = i > 0 && follows(cards[i], cards[i - 1]) && follows(cards[i + 1], cards[i]);
    if (i >= firstMovable) return middle ? 'movableMiddle' : 'movable';
    return middle ? 'middle' : 'buried';
  });
  const room = roomOf(m);
  let loose = kinds.map((kind) => stages[0][kind]);
  if (sum(loose) <= room) return loose;
  for (const stage of stages.slice(1)) {
    const tight = kinds.map((kind) => stage[kind]);
    if (sum(tight) <= room) {
      const share = (room - sum(tight)) / (sum(loose) - sum(tight));
      return tight.map((strip, i) => strip + (loose[i] - strip) * share);
    }
    loose = tight;
  }
  const scale = room / sum(loose);
  return loose.map((strip) => strip * scale);
}

/** @param {Measures} m @param {Pile} pile @param {number} column @returns {Spot[]} */
function stack(m, pile, column) {
  const shown = strips(m, pile);
  let y = m.top;
  return Array.from({ length: sizeOf(pile) }, (_, i) => {
    const spot = { x: leftOf(m, column), y: Math.round(y), squeezed: i >= pile.hidden && shown[i] < m.readable * 0.9 };
    y += shown[i];
    return spot;
  });
}

/** Lays a column's face-up cards over as many lanes as it takes to read them all. @param {Measures} m @param {Pile} pile @param {number} column */
function spreadOut(m, pile, column) {
  const count = pile.cards.length;
  const lanes = Math.min(Math.ceil(count / (Math.floor(roomOf(m) / m.roomy) + 1)), LETTERS.length);
  const perLane = Math.ceil(count / lanes);
  const strip = Math.min(m.roomy, roomOf(m) / Math.max(perLane - 1, 1));
  const first = Math.max(0, Math.min(column - Math.floor((lanes - 1) / 2), LETTERS.length - lanes));
  const spots = pile.cards.map((_, i) => ({
    x: leftOf(m, first + Math.floor(i / perLane)),
    y: Math.round(m.top + (i % perLane) * strip),
    squeezed: false,
  }));
  return [...stack(m, pile, column).slice(0, pile.hidden), ...spots];
}

/** The spots of each column's cards. @param {Measures} m @param {Table} table @param {number} spread The column that is spread out, or -1. */
export const layOut = (m, table, spread) => table.columns.map((pile, c) => (c === spread ? spreadOut : stack)(m, pile, c));

/**
 * What is under a point. The gaps count as part of the columns, and a little felt as part of the last card.
 * @param {Measures} m @param {Spot[][]} spots @param {number} spread @param {number} x @param {number} y @returns {Hit | null}
 */
export function hitTest(m, spots, spread, x, y) {
  const lane = Math.floor((x - m.left) / m.lane);
  const column = spread >= 0 ? spread : lane;
  if (!spots[column]) return null;
  let index = -1;
  for (const [i, spot] of spots[column].entries()) {
    if (spot.x === leftOf(m, lane) && y >= spot.y) index = y <= spot.y + m.cardHeight + m.cardWidth / 4 ? i : Infinity;
  }
  return { column, index };
}

/**
 * The column on which dragged cards are dropped: the legal one that they overlap most, or else any that they
 * overlap most. Cards that have hardly left their own column go back to it.
 * @param {Measures} m @param {number} x Their left edge. @param {number} from @param {number[]} legal
 */
export function dropTarget(m, x, from, legal) {
  /** @param {number} column */
  const overlap = (column) => m.cardWidth - Math.abs(x - leftOf(m, column));
  const touched = [...LETTERS.keys()].filter((c) => overlap(c) > 0).sort((a, b) => overlap(b) - overlap(a));
  if (overlap(from) > m.cardWidth * 0.75) return from;
  return touched.find((c) => legal.includes(c)) ?? touched[0] ?? from;
}
