// Hints: asking for them, stepping through them, and following one as its moves are made.

import { announce } from './note.js';
import { readMove } from './rules.js';
import { sameRef } from './sync.js';

/** @import {Game} from './game.js' */
/** @import {Change} from './sync.js' */
/** @import {Hint, Ref, Text} from './wire.js' */

export class Hints {
  /** Those of the table that the player last asked about. @type {{all: Hint[], shown: number, ref: Ref} | null} */
  offered = null;
  /** What is left of the hint that shows. @type {{actions: string[], text: Text} | null} */
  plan = null;
  asking = false;
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    game.listeners.push((change) => this.#follow(change));
    game.onDismiss = () => {
      this.offered = this.plan = null;
      this.#point(false);
      game.refresh();
    };
  }

  /** The moves that the plan's button would play. A hint of one move needs no button, since a tap makes it. */
  get moves() {
    const { sync } = this.#game;
    if (this.offered && this.plan?.actions.length === 1) return [];
    const actions = this.plan?.actions ?? (sync.unsaved ? [] : (sync.board.following?.split(' ') ?? []));
    return actions.filter((action) => action !== 'deal');
  }

  /** Shows the table's first hint, or its next. */
  async next() {
    const game = this.#game;
    if (!game.live || this.asking) return;
    game.pick(null);
    if (this.offered) {
      this.offered.shown = (this.offered.shown + 1) % this.offered.all.length;
      game.note.clear(true);
    } else {
      this.asking = true;
      // A move would throw the answer away, so one that is paid for holds the table still.
      const answer = await game.request('hint', {}, { lock: game.sync.board.hintsLeft !== undefined });
      this.asking = false;
      if (answer?.hints) this.offered = { all: answer.hints, shown: 0, ref: game.sync.board.ref };
      else if (answer && !answer.notice) game.note.tell(game.sync.board.news);
    }
    const hint = this.offered?.all[this.offered.shown];
    if (hint) {
      this.plan = { actions: hint.moves.split(' '), text: hint.text };
      announce(hint.text);
      this.#point(true);
    }
    game.refresh();
  }

  /** @param {Change | null} change */
  #follow(change) {
    const { sync, suggested, watching } = this.#game;
    if (!change) return;
    const made = change.action && sync.position.steps.at(-1)?.move;
    const followed = made && change.action !== 'undo' && made.from === suggested?.from && made.to === suggested.to && made.count === suggested.count;
    const replaced = change.cause === 'overtaken' || change.cause === 'elsewhere' || (this.offered && !sameRef(this.offered.ref, sync.board.ref));
    if (followed && this.plan && this.plan.actions.length > 1) this.plan.actions = this.plan.actions.slice(1);
    else if (change.action || replaced || sync.board.status !== 'playing') this.plan = null;
    if (change.action || !this.plan) this.offered = null;
    if (!watching) this.#point(false, Boolean(change.action));
  }

  /** @param {boolean} rehearse @param {boolean} moved */
  #point(rehearse, moved = false) {
    const game = this.#game;
    const action = this.plan?.actions[0] ?? '';
    game.suggested = readMove(game.table, action);
    if (moved) game.view.point(null, false);
    game.point(rehearse);
    game.view.stock.classList.toggle('hinted', action === 'deal');
  }
}
