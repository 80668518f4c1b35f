// The menu, and what it leads to: new games, scores, settings, giving up and signing out.

import { agree, closeDialogs, openDialog } from './dialogs.js';
import { button, byId, find } from './dom.js';
import { say, write } from './words.js';

/** @import {Game} from './game.js' */
/** @import {Player} from './solution.js' */

/** @param {string} name */
const inputs = (name) => [...document.querySelectorAll('input')].filter((input) => input.name === name);
/** @param {string} name */
const chosen = (name) => inputs(name).find((input) => input.checked)?.value ?? '';
/** @param {string} name @param {string} value */
function choose(name, value) {
  for (const input of inputs(name)) input.checked = input.value === value;
}

const SWITCHES = /** @type {const} */ (['askBeforeDeal', 'unrestrictedDeal', 'unrestrictedUndo']);

/** @param {Game} game @param {Player} player @param {(everywhere: boolean) => void} signedOut */
export function wireMenu(game, player, signedOut) {
  const { sync } = game;

  /** @param {string} source @param {number} [difficulty] @param {string} [grade] */
  const start = (source, difficulty, grade) => game.request('start', { source, difficulty, grade }, { waiting: say('waiting.dealing') });
  /** Starts a Winning Deal at the difficulty that is chosen under Play. @param {string} [grade] */
  const startWinning = (grade) => start('winning', Number(chosen('difficulty')), grade);

  function openMenu() {
    const { board } = sync;
    const isGame = !board.ref.puzzle;
    write(byId('menu-title'), board.title);
    write(byId('menu-terms'), board.terms);
    button('open-play').hidden = !isGame;
    button('menu-scores').hidden = !board.star;
    button('menu-solution').hidden = !isGame;
    button('menu-solution').disabled = Boolean(board.locked);
    byId('menu-locked').hidden = !board.locked;
    button('give-up').hidden = !isGame || board.status !== 'playing';
    openDialog('menu');
  }

  function openPlay() {
    choose('difficulty', String(sync.board.difficulty));
    button('replay').disabled = Boolean(sync.board.ranked);
    openDialog('play');
    inputs('difficulty')
      .find((input) => input.checked)
      ?.focus();
  }

  async function openScores() {
    const answer = await game.request('scores');
    if (!answer?.scores) return;
    write(byId('scores-text'), answer.scores);
    openDialog('scores');
  }

  function showSettings() {
    const { settings } = sync.board;
    for (const name of SWITCHES) inputs(name)[0].checked = settings[name];
    choose('deck', settings.deck);
    choose('felt', settings.felt);
  }

  function openSettings() {
    showSettings();
    openDialog('settings');
  }

  async function signOut() {
    if (!(await agree(say('page.askSignOut'), say('page.reallySignOut')))) return;
    const answer = await game.request('sign-out');
    if (answer && !answer.notice) signedOut(!answer.wasSignedOut);
  }

  find('#settings', HTMLDialogElement).onchange = async () => {
    const settings = { ...sync.board.settings, deck: chosen('deck'), felt: chosen('felt') };
    for (const name of SWITCHES) settings[name] = inputs(name)[0].checked;
    game.chosen = settings;
    await game.request('settings', { settings });
    if (game.chosen !== settings) return;
    game.chosen = null;
    showSettings();
    game.refresh();
  };

  /** What the buttons do, by their data-does. @type {Record<string, () => unknown>} */
  const deeds = {
    menu: openMenu,
    play: openPlay,
    settings: openSettings,
    keys: () => openDialog('keys'),
    scores: openScores,
    solution: () => player.open(),
    winning: () => startWinning(),
    easy: () => startWinning('easy'),
    medium: () => startWinning('medium'),
    hard: () => startWinning('hard'),
    random: () => start('random', Number(chosen('difficulty'))),
    replay: () => start('replay'),
    again: () => start(sync.board.star || sync.board.ref.puzzle ? 'winning' : 'random', sync.board.difficulty, sync.board.chosenGrade),
    giveUp: () => game.request('give-up'),
    signOut,
  };
  for (const control of document.querySelectorAll('button')) {
    const { does } = control.dataset;
    if (!does) continue;
    control.onclick = () => {
      if (control.getAttribute('aria-disabled') === 'true') return;
      closeDialogs();
      if (!sync.locked || does === 'menu') deeds[does]();
    };
  }
}
