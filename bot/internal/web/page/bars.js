// All that surrounds the cards: the two bars, the note, and the ending.

import { animate } from './card.js';
import { button, byId, enable } from './dom.js';
import { announce } from './note.js';
import { sameRef } from './sync.js';
import { celebrate } from './win.js';
import { plain, say, serverTime, spans, write } from './words.js';

/** @import {Client} from './client.js' */
/** @import {Game} from './game.js' */
/** @import {Hints} from './hints.js' */
/** @import {Player} from './solution.js' */
/** @import {Ref} from './wire.js' */

/** How long a move may be unsaved before the page says so. */
const A_MOMENT = 1200;

export class Bars {
  /** When each unsaved action was made. @type {number[]} */
  #madeAt = [];
  #timer = 0;
  /** The board whose ending shows. @type {Ref | null} */
  #ended = null;
  /** Whether the board has been seen in play since the page opened or its last ending. */
  #sawPlay = false;
  #news = '';
  #reached;
  #game;
  #hints;
  #player;
  #client;

  /** @param {Game} game @param {Hints} hints @param {Player} player @param {Client} client */
  constructor(game, hints, player, client) {
    this.#game = game;
    this.#hints = hints;
    this.#player = player;
    this.#client = client;
    this.#reached = Boolean(game.sync.board.reached);
    setInterval(() => this.#drawClock(), 250);
    game.listeners.push(() => this.draw());
    button('stock').onclick = () => game.deal();
    button('undo').onclick = () => game.undo();
    button('hint').onclick = () => hints.next();
    button('finish').onclick = () => game.finish();
    button('plan').onclick = () => game.playLine(hints.moves);
  }

  draw() {
    const { sync, watching } = this.#game;
    document.body.classList.toggle('puzzle', Boolean(sync.board.ref.puzzle));
    document.body.classList.toggle('watching', watching);
    document.body.toggleAttribute('data-pending', sync.unsaved > 0 || sync.locked || this.#hints.asking);
    document.body.classList.toggle('busy', sync.busy);
    clearTimeout(this.#timer);
    this.#drawHead();
    this.#drawClock();
    this.#markGoal();
    this.#drawButtons();
    this.#drawNote();
    this.#drawUnsaved();
    this.#drawEnding();
  }

  /** @param {number} milliseconds */
  #drawIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.draw(), milliseconds);
  }

  #drawHead() {
    const { board } = this.#game.sync;
    const step = this.#player.shown;
    const table = step?.table ?? this.#game.table;
    write(byId('title'), step && !board.ref.puzzle ? this.#player.caption : board.title);
    button('title').disabled = !board.star || Boolean(step);
    write(byId('score'), String(table.score));
    write(byId('moves'), board.ref.puzzle ? `${table.moves}/${board.table.moves + (board.movesLeft ?? 0)}` : String(table.moves));
  }

  /** In a race by time the clock takes the place of the score, which does not rank. */
  #drawClock() {
    const { clockFrom } = this.#game.sync.board;
    byId('clock-figure').hidden = !clockFrom;
    byId('score-figure').hidden = Boolean(clockFrom);
    if (!clockFrom) return;
    const seconds = Math.max(0, Math.floor(serverTime() - clockFrom));
    write(byId('clock'), `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`);
  }

  /** Celebrates a goal that does not end the game. */
  #markGoal() {
    const { sync, note } = this.#game;
    const { reached, status, news } = sync.board;
    if (reached && !this.#reached && status === 'playing') {
      celebrate([], true);
      note.tell(news, true);
    }
    this.#reached = Boolean(reached);
  }

  #drawButtons() {
    const { sync, live, open, table } = this.#game;
    const { board } = sync;
    const { offered, moves, asking } = this.#hints;
    let hint = say('label.hint');
    if (offered && offered.all.length > 1) hint = say('page.nextHint');
    else if (board.hintsLeft !== undefined) hint += ` (${board.hintsLeft})`;
    write(byId('hint-label'), hint);
    const finish = live ? (board.finish?.split(' ').length ?? 0) : 0;
    write(byId('finish-label'), finish ? say('label.finish', { Moves: finish }) : say('page.finish'));
    button('undo').hidden = board.triesLeft !== undefined;
    enable(button('undo'), live && Boolean(sync.after('undo')));
    enable(button('hint'), live && !asking);
    enable(button('finish'), finish > 0 && open);
    enable(button('stock'), live && table.dealsLeft > 0);
    enable(button('retry'), board.status === 'missed' || (live && table.moves > 0 && board.triesLeft !== 0));
    button('plan').hidden = !open || moves.length === 0;
    write(button('plan'), say('label.plan', { Moves: moves.length }));
  }

  #drawNote() {
    const { sync, note, watching } = this.#game;
    const { board } = sync;
    const tip = board.ref.puzzle ? say('page.tip') : `${say('page.tip')} ${say('tip.firstBoard')}`;
    const first = !watching && board.status === 'playing' && board.ref.revision + sync.unsaved === 0;
    const lines = [board.news, ...(first ? [tip, board.terms] : [])].map(spans).filter((line) => line.length > 0);
    const news = lines.flatMap((line, i) => (i > 0 ? [{ text: '\n' }, ...line] : line));
    if (plain(board.news) !== this.#news) announce(board.news);
    this.#news = plain(board.news);
    if (this.#client.failing) note.stand(say('page.offline'));
    else if (this.#player.shown) note.stand(this.#player.shown.text);
    else note.stand(this.#hints.plan?.text ?? news);
  }

  #drawUnsaved() {
    const { unsaved } = this.#game.sync;
    const now = performance.now();
    while (this.#madeAt.length < unsaved) this.#madeAt.push(now);
    this.#madeAt.splice(0, this.#madeAt.length - unsaved);
    const wait = unsaved ? this.#madeAt[0] + A_MOMENT - now : Infinity;
    const late = unsaved > 0 && (wait <= 0 || this.#client.failing);
    write(byId('unsaved'), late ? say('page.unsaved') : '');
    if (unsaved && !late) this.#drawIn(wait);
  }

  #drawEnding() {
    const { sync, view, watching, table } = this.#game;
    const { board } = sync;
    const ending = byId('ending');
    const wait = view.restsAt - performance.now();
    if (board.status === 'playing' || watching) {
      this.#sawPlay = !watching;
      this.#ended = null;
      ending.hidden = true;
      return;
    }
    if (wait > 0) return this.#drawIn(wait);

    const { puzzle } = board.ref;
    const [missed, won] = [board.status === 'missed', board.status === 'won'];
    write(byId('ending-text'), board.ending);
    button('end-retry').hidden = !missed;
    button('end-again').hidden = Boolean(puzzle);
    button('end-next').hidden = !puzzle;
    button('end-next').classList.toggle('first', !missed);
    button('end-show').hidden = !puzzle || won;
    button('end-replay').hidden = Boolean(puzzle) || won;
    button('end-scores').hidden = !board.star;
    if (this.#ended && sameRef(this.#ended, board.ref)) return;

    this.#ended = board.ref;
    ending.hidden = false;
    ending.dataset.status = board.status;
    celebrate(won ? table.runs.slice(puzzle ? -1 : 0) : [], won && this.#sawPlay);
    this.#sawPlay = false;
    animate(
      byId('ending-panel'),
      [
        { opacity: 0, translate: '0 12px' },
        { opacity: 1, translate: '0 0' },
      ],
      { duration: 300, easing: 'ease-out' },
    );
    announce(board.ending);
    button(missed ? 'end-retry' : puzzle ? 'end-next' : 'end-again').focus();
  }
}
