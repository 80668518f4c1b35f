// Sentences about a table: for screen readers, and to say why something cannot be done.

import { DEALS, emptyColumns, isWaiting, LETTERS, RANKS, rankOf, runLength, sizeOf, topOf, UNKNOWN } from './rules.js';
import { list, say } from './words.js';

/** @import {Move, Pile, Position, Table} from './rules.js' */
/** @import {Board} from './wire.js' */

/** The last cards of a column, by their ends. @param {Pile} pile @param {number} count */
export const ends = (pile, count) => (count > 1 ? `${pile.cards.at(-count)}…${topOf(pile)}` : topOf(pile));

/** A column's sentence of the chat's alt text. A card that is about to turn up is still hidden. @param {Pile} pile @param {number} column */
export function columnLabel(pile, column) {
  const known = pile.cards.filter((card) => card !== UNKNOWN);
  const hidden = known.length === 0 && isWaiting(pile) ? Math.min(pile.hidden + 1, 5) : pile.hidden;
  const parts = [hidden > 0 && say(`alt.hidden.${hidden}`), known.join(' ')].filter(Boolean);
  return `${say('alt.column', { Column: LETTERS[column] })} ${parts.join(', ') || say('alt.empty')}.`;
}

/** @param {Table} table */
export const progress = (table) => say('alt.progress', { Deals: table.dealsLeft, Runs: table.runs.length });

/** @param {Table} before @param {Move} move */
export const moved = (before, { from, to, count }) =>
  say('step.moved', { Move: `${LETTERS[from]}→${LETTERS[to]}`, Cards: ends(before.columns[from], count) });

/** The cards that the server has just named. @param {Table} before @param {Table} after */
export function turned(before, after) {
  const cards = after.columns
    .filter((pile, c) => isWaiting(before.columns[c]) && !isWaiting(pile))
    .map(topOf)
    .filter(Boolean);
  return cards.length > 0 ? say('step.turned', { Cards: list(cards) }) : '';
}

/** Why the last cards of a column cannot move together. @param {Pile} pile @param {number} count */
export function whyStuck(pile, count) {
  if (count > pile.cards.length) return say('page.faceDown');
  const first = pile.cards.length - runLength(pile);
  const [Upper, Lower] = [pile.cards[first - 1], pile.cards[first]];
  if (rankOf(Upper) === rankOf(Lower) + 1) return say('rule.mixedSuits', { Upper, Lower });
  return say('page.covered', { Card: pile.cards[pile.cards.length - count] });
}

/** What the last cards of a column need to lie on. @param {Pile} pile @param {number} count */
export function needs(pile, count) {
  const Card = pile.cards[pile.cards.length - count];
  const Rank = RANKS[rankOf(Card)];
  return Rank ? say('page.noPlace', { Card, Rank }) : say('page.kingNoPlace');
}

/** Why a tap has found no place. @param {Table} table @param {number} from @param {number} count */
export function whyNoPlace(table, from, count) {
  const pile = table.columns[from];
  return count === sizeOf(pile) && emptyColumns(table).length > 0 ? say('page.noGain') : needs(pile, count);
}

/** Why nothing from one column fits on another. @param {Table} table @param {number} from @param {number} to */
export function whyNoFit(table, from, to) {
  const [source, Target, To] = [table.columns[from], topOf(table.columns[to]), LETTERS[to]];
  if (rankOf(Target) === 1) return say('rule.onAce', { To, Target });
  return say('rule.noFit', { Target, To, Rank: RANKS[rankOf(Target) - 2], From: LETTERS[from], Run: ends(source, runLength(source)) });
}

/** @param {Table} table */
export function whyNoDeal(table) {
  const empty = emptyColumns(table).map((c) => LETTERS[c]);
  if (table.dealsLeft === 0) return say('rule.stockEmpty');
  return empty.length > 1 ? say('rule.emptyColumns', { Columns: list(empty) }) : say('rule.emptyColumn', { Column: empty[0] });
}

/** @param {Position} position @param {Board} board */
export function whyNoUndo({ table, steps }, board) {
  if (board.triesLeft !== undefined) return say('refusal.noPuzzleUndo');
  const step = steps.at(-1);
  // If the step was made elsewhere, it may be either.
  const deal = step ? !step.move : table.dealsLeft < DEALS;
  const run = step ? !deal : table.runs.length > 0 && board.last !== 'deal';
  const reasons = board.ref.puzzle ? [] : [deal && say('rule.undoPastDeal'), run && say('rule.undoPastRun')];
  return reasons.filter(Boolean).join(' ') || say('rule.nothingToUndo');
}
