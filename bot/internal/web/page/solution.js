// Plays a solution out on the table. The game itself stays as it is, unless the player takes over.

import { button, byId, enable, find } from './dom.js';
import { announce } from './note.js';
import { readMove, readTable } from './rules.js';
import { name, say } from './words.js';

/** @import {Game} from './game.js' */
/** @import {Solution} from './wire.js' */

/** How long each step shows. A puzzle's has a reason to read. */
const PACE = { game: 900, puzzle: 2600, afterRun: 700 };

export class Player {
  /** @type {Solution | null} */
  #solution = null;
  #step = 0;
  #timer = 0;
  #playing = false;
  #slider = find('#step', HTMLInputElement);
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    button('step-back').onclick = () => this.#go(this.#step - 1, false);
    button('step-on').onclick = () => this.#go(this.#step + 1, false);
    button('play-pause').onclick = () => this.#go(this.#playing ? this.#step : (this.#step + 1) % (this.#last + 1), !this.#playing);
    button('from-start').onclick = () => this.open(true);
    button('take-over').onclick = () => this.#takeOver();
    button('leave-solution').onclick = () => this.#close();
    this.#slider.oninput = () => this.#go(this.#slider.valueAsNumber, false);
  }

  get #last() {
    return (this.#solution?.steps.length ?? 1) - 1;
  }

  /** The step that shows, if one does. */
  get shown() {
    return this.#solution?.steps[this.#step];
  }

  get caption() {
    return say('lesson.caption', { Step: this.#step, Steps: this.#last });
  }

  /** @param {boolean} fromStart */
  async open(fromStart = false) {
    const game = this.#game;
    if (game.sync.locked) return;
    if (this.#solution) this.#go(this.#step, false);
    const answer = await game.request('solution', { fromStart }, { waiting: say('waiting.searching') });
    if (!answer?.solution) return;
    game.dismiss();
    game.watching = true;
    this.#solution = answer.solution;
    this.#step = -2;
    this.#slider.max = String(this.#last);
    button('from-start').hidden = !answer.solution.partway;
    button('take-over').hidden = !answer.solution.id;
    this.#go(0, !answer.notice);
    game.note.tell(answer.notice);
    button('play-pause').focus();
  }

  /** @param {number} step @param {boolean} play Whether to go on by itself. */
  #go(step, play) {
    const { view, sync, note } = this.#game;
    const steps = this.#solution?.steps;
    if (!steps?.[step]) return;
    const table = readTable(steps[step].table);
    const before = step === this.#step + 1 ? steps[this.#step] : null;
    view.show(table, before && readMove(readTable(before.table), before.move ?? ''));
    view.point(readMove(table, steps[step].move ?? ''), false);
    view.stock.classList.toggle('hinted', steps[step].move === 'deal');

    this.#step = step;
    this.#playing = play && step < this.#last;
    clearTimeout(this.#timer);
    const pace = (sync.board.ref.puzzle ? PACE.puzzle : PACE.game) + (before && before.table.runs !== steps[step].table.runs ? PACE.afterRun : 0);
    if (this.#playing) this.#timer = setTimeout(() => this.#go(step + 1, true), pace);
    else announce(steps[step].text);

    this.#slider.valueAsNumber = step;
    this.#slider.setAttribute('aria-label', this.caption);
    byId('player').classList.toggle('playing', this.#playing);
    name(button('play-pause'), say(this.#playing ? 'page.pause' : 'page.playOn'));
    enable(button('step-back'), step > 0);
    enable(button('step-on'), step < this.#last);
    note.clear(true);
    this.#game.refresh();
  }

  async #takeOver() {
    const game = this.#game;
    if (game.sync.locked) return;
    this.#go(this.#step, false);
    const answer = await game.request('take-over', { solution: this.#solution?.id, step: this.#step });
    if (!answer) return;
    this.#close();
    if (!answer.notice && game.live) game.note.tell(say('board.tookOver'));
  }

  #close() {
    const game = this.#game;
    clearTimeout(this.#timer);
    this.#solution = null;
    game.watching = false;
    game.view.point(null, false);
    game.view.stock.classList.remove('hinted');
    game.view.show(game.table);
    game.refresh();
    if (game.live) button('more').focus();
  }
}
