// Keeps the page and the server in step. An action shows at once and joins a queue, which is sent in order,
// one request at a time. A request names the board that it starts from, so the server plays it at most once.

import { advance, confirm, readTable } from './rules.js';

/** @import {Client} from './client.js' */
/** @import {Position, Step} from './rules.js' */
/** @import {Answer, Board, Ref, Request, Text} from './wire.js' */

/**
 * @typedef {object} State All that must survive a reload.
 * @property {Board} board As the server last sent it.
 * @property {Step[]} steps This page's steps that led to it.
 * @property {boolean} deeper Whether the step before those can be undone.
 * @property {string[]} queue The actions that have been shown since.
 * @property {number} sent How many of those are in the request that is under way.
 */

/**
 * @typedef {object} Change
 * @property {'played' | 'saved' | 'overtaken' | 'elsewhere' | 'answered'} cause
 *   Overtaken means that actions were dropped, and elsewhere that the board had changed without this page.
 * @property {string} [action] The one that was played.
 * @property {Text} [notice]
 * @property {boolean} [forbidden] Whether the token does not reach the board.
 */

const MOST_IN_A_REQUEST = 20;

/** @param {Board} board @returns {State} */
export const stateOf = (board) => ({ board, steps: [], deeper: Boolean(board.canUndo), queue: [], sent: 0 });
/** @param {Ref} a @param {Ref} b */
export const sameBoard = (a, b) => a.id === b.id && Boolean(a.puzzle) === Boolean(b.puzzle);
/** @param {Ref} a @param {Ref} b */
export const sameRef = (a, b) => sameBoard(a, b) && a.revision === b.revision && a.fingerprint === b.fingerprint;

/** The position after some actions, if all can be played. @param {State} state @param {string[]} actions */
function foresee({ board, steps, deeper }, actions) {
  /** @type {Position | null} */
  let position = { table: readTable(board.table), steps, deeper };
  for (const action of actions) position &&= advance(position, action, board);
  return position;
}

export class Sync {
  /** @type {(change: Change) => void} */
  onChange = () => {};
  /** Called whenever `state` must be stored. */
  onState = () => {};
  /** While a request that may replace the board is under way, nothing can be played. */
  locked = false;
  /** @type {State} */
  state;
  /** What the player sees: the board, after the queue. @type {Position} */
  position;

  #client;
  /** @type {Promise<void> | null} */
  #sending = null;
  /** @type {Promise<unknown>} */
  #lastAsked = Promise.resolve();
  #asking = 0;
  /** Counts actions and requests. An answer that a later one has passed is out of date. */
  #turn = 0;

  /** @param {Pick<Client, 'post' | 'postOnce'>} client @param {State} state */
  constructor(client, state) {
    this.#client = client;
    this.state = state;
    const position = foresee(state, state.queue);
    if (!position) throw new Error('the stored moves do not fit the stored board');
    this.position = position;
  }

  get board() {
    return this.state.board;
  }

  /** Whether a request other than a move is under way. */
  get busy() {
    return this.#asking > 0;
  }

  get unsaved() {
    return this.state.queue.length;
  }

  /** The position after an action, if it can be played now. @param {string} action */
  after(action) {
    if (this.locked || (action === 'undo' && !this.unsaved && !this.board.canUndo)) return null;
    return advance(this.position, action, this.board);
  }

  /** Shows an action and sends it, if it can be played now. @param {string} action */
  play(action) {
    const position = this.after(action);
    if (!position) return false;
    this.#turn++;
    this.#set({ ...this.state, queue: [...this.state.queue, action] }, position);
    this.settled();
    this.onChange({ cause: 'played', action });
    return true;
  }

  /** Sends the queue, and resolves once it is empty. */
  async settled() {
    while (this.unsaved) {
      this.#sending ??= this.#sendSome().finally(() => {
        this.#sending = null;
      });
      await this.#sending;
    }
  }

  async #sendSome() {
    const { board, queue } = this.state;
    // A deal ends a request, since its cards may finish runs. After a reload the same request must go again.
    const sent = this.state.sent || Math.min(queue.indexOf('deal') + 1 || queue.length, MOST_IN_A_REQUEST);
    const actions = queue.slice(0, sent);
    this.#set({ ...this.state, sent }, this.position);
    const answer = await this.#client.post('move', { board: board.ref, moves: actions.join(' ') });

    const now = answer.board ?? board;
    const foreseen = foresee(this.state, actions);
    const saved = foreseen && now.ref.revision === board.ref.revision + sent && confirm(foreseen, now);
    const state = saved && { board: now, steps: saved.steps, deeper: saved.deeper, queue: this.state.queue.slice(sent), sent: 0 };
    const position = state && foresee(state, state.queue);
    if (state && position) {
      this.#set(state, position);
      this.onChange({ cause: 'saved' });
      return;
    }
    // Pressing Undo more often than there are steps to take back loses nothing.
    const onlyUndos = saved && !now.canUndo && this.state.queue.slice(sent).every((action) => action === 'undo');
    this.#replace(now);
    this.onChange({ cause: onlyUndos ? 'saved' : 'overtaken', notice: answer.notice, forbidden: answer.failed === 'forbidden' });
  }

  /** Catches up with moves that were made elsewhere. */
  async look() {
    if (this.unsaved || this.#asking) return;
    const turn = ++this.#turn;
    const answer = await this.#client.postOnce('look', { board: this.board.ref });
    if (answer.board && turn === this.#turn) this.onChange({ cause: this.#adopt(answer.board) ? 'elsewhere' : 'answered' });
  }

  /**
   * Sends any other action, once the queue and earlier actions are through.
   * @param {string} action @param {Request} request @param {boolean} lock Whether play must wait for the answer.
   * @returns {Promise<Answer | null>} Nothing if the player has moved since it was sent.
   */
  ask(action, request, lock) {
    this.#asking++;
    this.locked ||= lock;
    const asked = this.#lastAsked.then(async () => {
      this.locked ||= lock;
      while (this.unsaved) await this.settled();
      const turn = ++this.#turn;
      const answer = await this.#client.post(action, { ...request, board: this.board.ref });
      this.#asking--;
      if (lock) this.locked = false;
      if (turn !== this.#turn) return null;
      if (answer.board) this.#adopt(answer.board);
      this.onChange({ cause: 'answered' });
      return answer;
    });
    this.#lastAsked = asked.catch(() => {});
    return asked;
  }

  /** Takes a board while the queue is empty, and reports whether it has changed. @param {Board} sent */
  #adopt(sent) {
    const changed = !sameRef(sent.ref, this.board.ref);
    // Only the answer to the winning move tells of a record, a streak or a trophy.
    const sameWin = !changed && this.board.status === 'won' && sent.language === this.board.language;
    const board = sameWin ? { ...sent, ending: this.board.ending } : sent;
    if (changed || board.status !== this.board.status || this.state.steps.length === 0) this.#replace(board);
    else this.#set({ ...this.state, board }, this.position);
    return changed;
  }

  /** @param {Board} board */
  #replace(board) {
    const state = stateOf(board);
    this.#set(state, { table: readTable(board.table), steps: [], deeper: state.deeper });
  }

  /** @param {State} state @param {Position} position */
  #set(state, position) {
    this.state = state;
    this.position = position;
    this.onState();
  }
}
