// Playing on the table: it turns what the player does into actions, and shows what comes of them.

import { prefersStill, shake } from './card.js';
import { ends, moved, needs, progress, turned, whyNoDeal, whyNoFit, whyNoPlace, whyNoUndo, whyStuck } from './describe.js';
import { agree } from './dialogs.js';
import { sleep } from './dom.js';
import { announce, Note } from './note.js';
import { bestMoves, mayHaveGoodMove } from './places.js';
import { emptyColumns, fit, isOver, isWaiting, LETTERS, readMove, runLength, sizeOf, writeMove } from './rules.js';
import { sameBoard, sameRef } from './sync.js';
import { say } from './words.js';

/** @import {Card} from './card.js' */
/** @import {Move} from './rules.js' */
/** @import {Change, Sync} from './sync.js' */
/** @import {View} from './view.js' */
/** @import {Answer, Request, Settings} from './wire.js' */

/** The time between the moves of a line that plays itself. */
const PACE = { plan: 380, finish: 170, afterRun: 420 };

export class Game {
  /** Called after anything has changed. @type {((change: Change | null) => void)[]} */
  listeners = [];
  note = new Note();
  /** The cards that wait for the keys to name a destination. @type {{column: number, count: number} | null} */
  picked = null;
  /** The move that a hint shows, which a tap on its cards makes. @type {Move | null} */
  suggested = null;
  /** Whether the table shows a solution in place of the game. */
  watching = false;
  /** Settings that show at once, while they are being saved. @type {Settings | null} */
  chosen = null;
  /** Called when the player waves away whatever is marked. */
  onDismiss = () => {};

  /** The line that is playing itself. @type {string[] | null} */
  #line = null;
  /** The cards that were last tapped, and the columns that they have been in. @type {{card: Card, visited: number[]} | null} */
  #tapped = null;
  /** Whether a press of the stock is waiting for earlier moves. No card can move meanwhile, or the deal would be lost. */
  #dealing = false;
  /** The move that a deal would bury, while the question about it is open. @type {Move | null} */
  #buried = null;
  /** Counts the changes of the table, apart from cards that the server names. */
  #tables = 0;
  #shown;

  /** @param {Sync} sync @param {View} view */
  constructor(sync, view) {
    this.sync = sync;
    this.view = view;
    this.#shown = { ref: sync.board.ref, table: this.table };
    view.reset(this.table, false);
    sync.onChange = (change) => this.#changed(change);
  }

  get table() {
    return this.sync.position.table;
  }

  /** Whether the game goes on, and is on the table. */
  get live() {
    return !this.watching && !this.sync.locked && !isOver(this.table, this.sync.board);
  }

  /** Whether the player can move cards just now. */
  get open() {
    return this.live && !this.#line && !this.#dealing && !this.sync.position.blind;
  }

  /** @param {Change | null} change */
  refresh(change = null) {
    for (const listener of this.listeners) listener(change);
  }

  /** Marks the move that a question is about, or else a hint's. @param {boolean} rehearse */
  point(rehearse) {
    this.view.point(this.#buried ?? this.suggested, rehearse);
  }

  /** @param {Change} change */
  #changed(change) {
    const { table } = this;
    const { ref } = this.sync.board;
    const before = this.#shown;
    const move = readMove(before.table, change.action ?? '');
    const replaced = change.cause === 'overtaken' || (change.cause !== 'saved' && !sameRef(ref, before.ref));
    this.#shown = { ref, table };
    if (change.action || replaced) {
      this.#tables++;
      this.#dealing = false;
      this.view.stock.classList.remove('lifted');
      this.pick(null);
      this.#tapped = this.#buried = null;
      this.note.clear();
    }
    if (replaced) this.#line = null;
    if (!this.watching) {
      if (sameBoard(ref, before.ref)) this.view.show(table, move);
      else this.view.reset(table, true);
    }

    if (move) announce(moved(before.table, move));
    else if (change.action) announce(say(change.action === 'deal' ? 'step.dealt' : 'label.undo'));
    if (change.cause === 'saved') announce(turned(before.table, table));
    if (table.runs.length > before.table.runs.length) announce(progress(table));
    if (change.cause === 'elsewhere') this.note.tell(say('page.caughtUp'));
    if (change.cause === 'overtaken') this.note.tell(change.notice ?? say(change.forbidden ? 'page.outOfReach' : 'page.overtaken'), true);
    this.refresh(change);
  }

  /** Sends the last cards of a column to their best place or, if they have just been tapped, the next best. @param {number} from @param {number} count */
  tap(from, count) {
    if (!this.open) return;
    const pile = this.table.columns[from];
    if (count > runLength(pile)) return this.refuseStuck(from, count);
    const card = this.view.piles[from][sizeOf(pile) - count];
    const visited = [...(this.#tapped?.card === card ? this.#tapped.visited : []), from];
    const moves = bestMoves(this.table, from, count).sort((a, b) => visited.lastIndexOf(a.to) - visited.lastIndexOf(b.to));
    const move = this.suggested?.from === from && this.suggested.count === count ? this.suggested : moves[0];
    if (!move) return this.#refuse(from, count, whyNoPlace(this.table, from, count));
    if (this.sync.play(writeMove(move))) this.#tapped = { card, visited };
  }

  /** @param {Move} move */
  drop(move) {
    if (!this.open || this.sync.play(writeMove(move)) || isWaiting(this.table.columns[move.to])) return;
    this.#refuse(move.from, move.count, needs(this.table.columns[move.from], move.count));
  }

  /** Chooses a column to move from, and then its destination. @param {number} column */
  choose(column) {
    const { table, picked } = this;
    const pile = table.columns[column];
    if (!this.open || isWaiting(pile)) return;
    if (!picked) {
      if (sizeOf(pile) === 0) this.#refuse(column, 1, say('rule.emptySource', { From: LETTERS[column] }));
      else this.pick({ column, count: runLength(pile) });
      return;
    }
    this.pick(null);
    const from = picked.column;
    const count = fit(table, from, column, sizeOf(pile) === 0 ? picked.count : 0);
    if (count) this.sync.play(writeMove({ from, to: column, count }));
    else if (from !== column) this.#refuse(from, picked.count, whyNoFit(table, from, column));
  }

  /** @param {Game['picked']} picked */
  pick(picked) {
    if (!picked && !this.picked) return;
    this.picked = picked;
    this.view.mark('picked', picked ? [picked] : []);
    /** @param {number} to */
    const takes = (to) => picked && fit(this.table, picked.column, to, sizeOf(this.table.columns[to]) === 0 ? picked.count : 0);
    const targets = [...LETTERS.keys()].filter(takes).map((column) => ({ column, count: 1 }));
    this.view.mark('target', targets);
    if (!picked) this.note.clear();
    else this.note.tell(say('board.pickTarget', { Column: LETTERS[picked.column], Cards: ends(this.table.columns[picked.column], picked.count) }));
  }

  dismiss() {
    this.#line = null;
    this.pick(null);
    this.note.clear(true);
    this.onDismiss();
  }

  /** Refuses cards that cannot move together. @param {number} column @param {number} count */
  refuseStuck(column, count) {
    const pile = this.table.columns[column];
    if (!isWaiting(pile)) this.#refuse(column, count, whyStuck(pile, count));
  }

  /** @param {number} column @param {number} count @param {string} why */
  #refuse(column, count, why) {
    this.view.shake(column, count);
    this.note.tell(why);
  }

  undo() {
    this.#line = null;
    if (this.live && !this.sync.play('undo')) this.note.tell(whyNoUndo(this.sync.position, this.sync.board));
  }

  async deal() {
    if (!this.open) return;
    this.view.stock.classList.add('lifted');
    const question = this.#mayBeAsked() ? await this.#dealQuestion() : undefined;
    if (question === null) return;
    this.view.stock.classList.remove('lifted');

    const { ref, unfillable, dealBuries } = this.sync.board;
    if (question) {
      this.#buried = readMove(this.table, dealBuries ?? '');
      this.point(false);
      const agreed = await agree(question, say(unfillable ? 'label.reallyUnrestricted' : 'label.dealAnyway'));
      this.#buried = null;
      this.point(false);
      if (!agreed || !sameRef(ref, this.sync.board.ref)) return;
    }
    if (question && unfillable) await this.request('unrestricted-deal');
    else if (!this.sync.play('deal') && this.open) {
      shake(this.view.stock);
      if (this.table.dealsLeft > 0) for (const column of emptyColumns(this.table)) this.view.shake(column, 1);
      this.note.tell(whyNoDeal(this.table));
    }
  }

  /** Whether the server could have a question before a deal here. If not, the deal need not wait for earlier moves. */
  #mayBeAsked() {
    const { table, sync } = this;
    if (!sync.unsaved) return Boolean(sync.board.dealQuestion);
    if (!sync.after('deal')) return table.dealsLeft > 0 && table.columns.reduce((cards, pile) => cards + sizeOf(pile), 0) < LETTERS.length;
    return sync.state.queue.includes('deal') || (sync.board.settings.askBeforeDeal && mayHaveGoodMove(table));
  }

  /** The server's question, if it has one, or null if Undo or a move elsewhere has changed the table while waiting for it. */
  async #dealQuestion() {
    const tables = this.#tables;
    this.#dealing = true;
    await this.sync.settled();
    if (tables !== this.#tables) return null;
    this.#dealing = false;
    this.refresh();
    return this.sync.board.dealQuestion;
  }

  /** Plays the moves that win. */
  async finish() {
    if (!this.open || !this.sync.board.finish) return;
    const tables = this.#tables;
    await this.sync.settled();
    if (tables === this.#tables) await this.playLine(this.sync.board.finish?.split(' ') ?? [], PACE.finish);
  }

  /** Plays moves one after another, until the player or the server stops that. @param {string[]} line */
  async playLine(line, pace = PACE.plan) {
    if (!this.open) return;
    this.#line = line;
    for (const [i, action] of line.entries()) {
      if (!this.sync.after(action)) await this.sync.settled(); // It may need a card that is still turning up.
      const runs = this.table.runs.length;
      if (this.#line !== line || !this.live || !this.sync.play(action)) break;
      if (i + 1 < line.length) await sleep(pace + (this.table.runs.length > runs && !prefersStill() ? PACE.afterRun : 0));
    }
    if (this.#line === line) this.#line = null;
    this.refresh();
  }

  /**
   * Asks the server for anything but a move, and puts its questions to the player.
   * @param {string} action @param {Request} request @param {{lock?: boolean, waiting?: string}} how What to say if it takes a while.
   * @returns {Promise<Answer | null>} Nothing if it has failed, or the player has said no or has moved meanwhile.
   */
  async request(action, request = {}, { lock = true, waiting = '' } = {}) {
    const asked = this.sync.ask(action, request, lock);
    this.note.clear();
    this.refresh();
    let slow = false;
    const timer = setTimeout(() => {
      slow = Boolean(waiting);
      this.note.tell(waiting);
    }, 900);
    const answer = await asked;
    clearTimeout(timer);
    if (slow) this.note.clear();
    if (answer?.failed) {
      this.note.tell(answer.notice ?? say(answer.failed === 'forbidden' ? 'page.outOfReach' : 'page.failed'), true);
      return null;
    }
    if (!answer) this.refresh();
    this.note.tell(answer?.notice);
    if (!answer?.question) return answer;
    const { text, yes, agree: agreed } = answer.question;
    return (await agree(text, yes)) ? this.request(action, { ...request, agreed }, { lock, waiting }) : null;
  }
}
