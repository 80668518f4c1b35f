// Plays games that the engine has recorded by the page's rules.

import { bestMoves, mayHaveGoodMove, movesOf } from '../places.js';
import { advance, confirm, LETTERS, RANKS, readTable, writeMove } from '../rules.js';
import { equal } from './check.js';

const legalMoves = (table) => LETTERS.flatMap((_, from) => RANKS.flatMap((_, i) => movesOf(table, from, i + 1).map(writeMove))).sort();

export function agreesWithTheEngine({ start, tries }) {
  let board = start;
  let position = { table: readTable(board.table), steps: [], deeper: false };
  // This one hears from the server only when it has to, as under a long delay.
  let ahead = position;
  for (const [i, { action, after, moves, pressing }] of tries.entries()) {
    const what = `try ${i}, ${action}`;
    equal(`the moves before ${what}`, legalMoves(position.table), (moves ?? []).sort());
    if (pressing) equal(`a good move before ${what}`, mayHaveGoodMove(position.table), true);
    const next = advance(position, action, board);
    equal(`whether ${what} is legal`, Boolean(next), Boolean(after));
    if (!after) continue;

    ahead = advance(ahead, action, board) ?? advance(confirm(ahead, board), action, board);
    if (action === 'deal') ahead = confirm(ahead, after);
    equal(`whether the table was foreseen at ${what}`, Boolean(ahead && confirm(ahead, after)), true);
    equal(`whether the table before ${what} passes for the one after`, confirm(next, board), null);
    if (action !== 'deal') equal(`the figures after ${what}`, { ...next.table, columns: [] }, { ...readTable(after.table), columns: [] });
    position = confirm(next, after);
    equal(`the table after ${what}`, position?.table, readTable(after.table));
    board = after;
  }
  return tries.length;
}

export const placesOf = ({ table, from, count }) =>
  bestMoves(readTable(table), from, count)
    .map((move) => LETTERS[move.to])
    .join('');
