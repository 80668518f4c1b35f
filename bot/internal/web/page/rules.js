// The rules for the cards that a player can see, so that a move can show before the server answers.
// The server stays the judge. A test holds these rules to the engine's. Nothing here changes its arguments.

/** @import {Board, SentTable} from './wire.js' */

/** @typedef {{hidden: number, cards: string[]}} Pile Its cards, such as "10♥", go from buried to exposed. */
/** @typedef {{columns: Pile[], dealsLeft: number, runs: string[], score: number, moves: number}} Table */
/** @typedef {{from: number, to: number, count: number}} Move */
/** @typedef {{move: Move | null, turned: number[], finished: number[]}} Step What a move or, with none, a deal did. */

/**
 * @typedef {object} Position A table, with what is known of the way to it.
 * @property {Table} table
 * @property {Step[]} steps Those that this page has made, and that still stand.
 * @property {boolean} deeper Whether the step before those can be undone.
 * @property {boolean} [blind] Such a step has been undone, so only the server knows the table.
 */

/** A card that has been turned up or dealt, and that the server has not yet named. */
export const UNKNOWN = '?';
export const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K'];
export const LETTERS = [...'abcdefghij'];
export const DEALS = 5;
export const RUNS_TO_WIN = 8;
const RUN_BONUS = 100;

/** From 1 for an Ace to 13 for a King. @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card.slice(0, -1)) + 1;
/** @param {string} card */
export const suitOf = (card) => card.slice(-1);
/** Whether a card continues a run that ends in another. @param {string} card @param {string} above */
export const follows = (card, above) => suitOf(card) === suitOf(above) && rankOf(card) + 1 === rankOf(above);
/** The exposed card, or nothing for an empty column. @param {Pile} pile */
export const topOf = (pile) => pile.cards.at(-1) ?? '';
/** @param {Pile} pile */
export const isWaiting = (pile) => topOf(pile) === UNKNOWN;
/** @param {Pile} pile */
export const sizeOf = (pile) => pile.hidden + pile.cards.length;
/** @param {Table} table */
export const emptyColumns = (table) => [...LETTERS.keys()].filter((c) => sizeOf(table.columns[c]) === 0);

/** @param {SentTable} sent @returns {Table} */
export function readTable(sent) {
  const columns = sent.columns.map(({ hidden, cards }) => ({ hidden, cards: cards ? cards.split(' ') : [] }));
  return { ...sent, columns, runs: [...sent.runs] };
}

/** How many cards can move together. @param {Pile} pile */
export function runLength(pile) {
  const { cards } = pile;
  if (cards.length === 0 || isWaiting(pile)) return 0;
  let start = cards.length - 1;
  while (start > 0 && follows(cards[start], cards[start - 1])) start--;
  return cards.length - start;
}

/**
 * How many cards a move takes, or 0 if it is not legal. With no count it takes the only number
 * that fits or, into an empty column, the whole run.
 * @param {Table} table @param {number} from @param {number} to
 */
export function fit(table, from, to, count = 0) {
  const [source, target] = [table.columns[from], table.columns[to]];
  const run = runLength(source);
  if (from === to || run === 0 || isWaiting(target)) return 0;
  const needed = sizeOf(target) === 0 ? count || run : rankOf(topOf(target)) - rankOf(topOf(source));
  return needed >= 1 && needed <= run && (count === 0 || count === needed) ? needed : 0;
}

/** Reads an action such as "cf" or "cf3", if it is a legal move. @param {Table} table @param {string} action @returns {Move | null} */
export function readMove(table, action) {
  const parts = /^([a-j])([a-j])(\d*)$/.exec(action);
  if (!parts) return null;
  const [from, to] = [LETTERS.indexOf(parts[1]), LETTERS.indexOf(parts[2])];
  const count = fit(table, from, to, Number(parts[3]));
  return count ? { from, to, count } : null;
}

/** @param {Move} move */
export const writeMove = ({ from, to, count }) => LETTERS[from] + LETTERS[to] + count;

/** @param {Table} table @returns {Table} */
const copy = (table) => ({ ...table, runs: [...table.runs], columns: table.columns.map((pile) => ({ ...pile, cards: [...pile.cards] })) });

/** The table as a move's cards land, before a run leaves it or a card turns up. @param {Table} table @param {Move} move */
export function carry(table, { from, to, count }) {
  const next = copy(table);
  next.columns[to].cards.push(...next.columns[from].cards.splice(-count));
  return next;
}

/** Plays a legal move. @param {Table} before @param {Move} move */
export function playMove(before, move) {
  const table = { ...carry(before, move), score: before.score - 1, moves: before.moves + 1 };
  /** @type {Step} */
  const step = { move, turned: [], finished: [] };
  for (const c of [move.from, move.to]) {
    const pile = table.columns[c];
    if (runLength(pile) === RANKS.length) {
      table.runs.push(suitOf(pile.cards.splice(-RANKS.length)[0]));
      table.score += RUN_BONUS;
      step.finished.push(c);
    }
    if (pile.hidden > 0 && pile.cards.length === 0) {
      pile.hidden--;
      pile.cards.push(UNKNOWN);
      step.turned.push(c);
    }
  }
  return { table, step };
}

/** @param {Table} before */
function playDeal(before) {
  const table = { ...copy(before), dealsLeft: before.dealsLeft - 1 };
  for (const pile of table.columns) pile.cards.push(UNKNOWN);
  return { table, step: { move: null, turned: [], finished: [] } };
}

/** @param {Table} after @param {Step} step */
function takeBack(after, { move, turned, finished }) {
  const table = { ...copy(after), score: after.score - 1 - RUN_BONUS * finished.length, moves: after.moves + 1 };
  for (const [c, pile] of [...table.columns.entries()].reverse()) {
    if (turned.includes(c)) {
      pile.hidden++;
      pile.cards.pop();
    }
    if (finished.includes(c)) {
      const suit = table.runs.pop();
      pile.cards.push(...RANKS.map((rank) => rank + suit).reverse());
    }
    if (!move) pile.cards.pop();
  }
  return move ? carry(table, { from: move.to, to: move.from, count: move.count }) : { ...table, dealsLeft: table.dealsLeft + 1 };
}

/** Whether play has ended, even if the server has yet to hear of it. @param {Table} table @param {Board} board */
export function isOver(table, board) {
  if (board.status !== 'playing' || table.runs.length === RUNS_TO_WIN) return true;
  if (!board.ref.puzzle) return false;
  return table.runs.length > board.table.runs.length || table.moves >= board.table.moves + (board.movesLeft ?? 0);
}

/**
 * Plays a move, "deal" or "undo" under a board's rules.
 * @param {Position} position @param {string} action @param {Board} board
 * @returns {Position | null} Nothing if it is not legal, or depends on a card that is not known yet.
 */
export function advance(position, action, board) {
  const { table, steps } = position;
  if (isOver(table, board)) return null;
  if (action === 'undo') return undo(position, board);
  if (position.blind) return null;
  const move = readMove(table, action);
  const mayDeal = !board.ref.puzzle && table.dealsLeft > 0 && (board.unrestrictedDeal || emptyColumns(table).length === 0);
  const played = move ? playMove(table, move) : action === 'deal' && mayDeal && playDeal(table);
  return played ? { ...position, table: played.table, steps: [...steps, played.step] } : null;
}

/** @param {Position} position @param {Board} board @returns {Position | null} */
function undo(position, board) {
  if (board.triesLeft !== undefined) return null;
  const { table, steps } = position;
  const step = steps.at(-1);
  const moves = table.moves + (board.ref.puzzle ? -1 : 1); // A puzzle gives the move back.
  if (!step) return position.deeper && moves >= 0 ? { ...position, table: { ...table, moves }, blind: true } : null;
  if (!board.unrestrictedUndo && (!step.move || step.finished.length > 0)) return null;
  return { ...position, table: { ...takeBack(table, step), moves }, steps: steps.slice(0, -1) };
}

/**
 * Fills in a position from the server's board, if that is the table that it foresaw.
 * @param {Position} position @param {Board} board @returns {Position | null}
 */
export function confirm(position, board) {
  const table = readTable(board.table);
  const fresh = { table, steps: [], deeper: Boolean(board.canUndo) };
  if (position.blind) return (board.ref.puzzle ? table.moves === position.table.moves : board.last === 'undo') ? fresh : null;

  // A dealt card can finish a run, which only the server could know.
  const last = position.steps.at(-1);
  /** @type {Step} */
  const dealt = { move: null, turned: [], finished: [] };
  const same = position.table.columns.every((foreseen, c) => {
    const pile = table.columns[c];
    if (last && !last.move && isWaiting(foreseen) && sizeOf(foreseen) - sizeOf(pile) === RANKS.length) {
      dealt.finished.push(c);
      if (pile.hidden < foreseen.hidden) dealt.turned.push(c);
      return true;
    }
    return (
      pile.hidden === foreseen.hidden &&
      sizeOf(pile) === sizeOf(foreseen) &&
      foreseen.cards.every((card, i) => card === UNKNOWN || card === pile.cards[i])
    );
  });
  if (!same || table.dealsLeft !== position.table.dealsLeft) return null;
  if (!last) return fresh;
  return { ...position, table, steps: dealt.finished.length > 0 ? [...position.steps.slice(0, -1), dealt] : position.steps };
}
