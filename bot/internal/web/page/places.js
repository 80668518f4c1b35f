// Where cards are best put. It looks no further than the move itself.

import { fit, follows, isWaiting, LETTERS, playMove, runLength, sizeOf, topOf } from './rules.js';

/** @import {Move, Table} from './rules.js' */

/** The legal moves of the last cards of a column. @param {Table} table @param {number} from @param {number} count @returns {Move[]} */
export const movesOf = (table, from, count) => [...LETTERS.keys()].filter((to) => fit(table, from, to, count)).map((to) => ({ from, to, count }));

/**
 * Where a tap sends cards, the best place first: onto their own suit, where the longest run comes first and so
 * one that they finish; then onto another suit, covering the shortest run; then into an empty column.
 * @param {Table} table @param {number} from @param {number} count
 */
export function bestMoves(table, from, count) {
  const source = table.columns[from];
  const card = source.cards[source.cards.length - count];
  /** @param {Move} move */
  const worth = ({ to }) => {
    const target = table.columns[to];
    if (sizeOf(target) === 0) return 0;
    return follows(card, topOf(target)) ? 100 + runLength(target) : 50 - runLength(target);
  };
  return movesOf(table, from, count)
    .filter((move) => worth(move) > 0 || count < sizeOf(source))
    .sort((a, b) => worth(b) - worth(a) || Math.abs(a.to - from) - Math.abs(b.to - from));
}

/** Whether the server might find a good move here, which a deal would bury. @param {Table} table */
export function mayHaveGoodMove(table) {
  return table.columns.some((pile, from) => {
    if (isWaiting(pile)) return true;
    return [...LETTERS.keys()].some((to) => {
      const count = fit(table, from, to);
      if (count === 0 || !follows(pile.cards[pile.cards.length - count], topOf(table.columns[to]))) return false;
      return count === pile.cards.length || playMove(table, { from, to, count }).step.finished.length > 0;
    });
  });
}
