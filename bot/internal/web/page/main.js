// Starts the page, and joins its parts.

import { dress } from './art.js';
import { Bars } from './bars.js';
import { closeDialogs, wireDialogs } from './dialogs.js';
import { byId, sleep } from './dom.js';
import { guardButtons } from './echo.js';
import { Game } from './game.js';
import { Hints } from './hints.js';
import { listenToKeys } from './keys.js';
import { forget } from './memory.js';
import { wireMenu } from './menu.js';
import { listenToPointers } from './pointer.js';
import { openSession, sendLeft } from './session.js';
import { Player } from './solution.js';
import { View } from './view.js';
import { language, loadWords, say, setClock, write } from './words.js';

/** @import {Client} from './client.js' */
/** @import {State, Sync} from './sync.js' */
/** @import {Text} from './wire.js' */

/** How often the page looks for moves made elsewhere: less often once the player has been idle for a while. */
const POLL = { every: 4000, idleAfter: 120_000, idleEvery: 20_000 };

const firstWords = loadWords(navigator.languages);
let ended = false;

/**
 * Says how to get a new link. Nothing more is sent after that.
 * @param {() => Text | string | undefined} why @param {string} heading The id of a message.
 */
async function showGate(why, heading = 'page.needLink') {
  ended = true;
  await firstWords;
  closeDialogs();
  write(byId('gate-heading'), say(heading));
  write(byId('gate-why'), why());
  byId('game').hidden = true;
  byId('loading').hidden = true;
  byId('gate').hidden = false;
  byId('gate').focus();
}

/** Looks while the page shows, and at once when the player comes back to it. @param {Client} client @param {Sync} sync */
function keepUp(client, sync) {
  let activeAt = Date.now();
  let lookedAt = Date.now();
  const look = () => {
    if (ended || document.hidden) return;
    lookedAt = Date.now();
    sync.look();
  };
  const back = () => {
    activeAt = Date.now();
    client.hurry();
    look();
  };
  for (const event of ['focus', 'online', 'pageshow']) addEventListener(event, back);
  document.addEventListener('visibilitychange', back);
  for (const event of ['pointerdown', 'keydown']) {
    addEventListener(event, () => {
      activeAt = Date.now();
    });
  }
  setInterval(() => {
    if (Date.now() - activeAt < POLL.idleAfter || Date.now() - lookedAt >= POLL.idleEvery) look();
  }, POLL.every);
}

/** @param {Client} client @param {Sync} sync @param {State | undefined} left */
async function play(client, sync, left) {
  const view = new View();
  view.resize();
  const dressed = Promise.race([dress(sync.board, view.measures.index), sleep(5000)]);
  await firstWords;
  if (sync.board.language !== language()) await loadWords([sync.board.language]);
  await dressed;

  const game = new Game(sync, view);
  const player = new Player(game);
  const bars = new Bars(game, new Hints(game), player, client);
  wireMenu(game, player, (everywhere) => {
    forget();
    showGate(() => say(everywhere ? 'web.signedOut' : 'page.signedOutHere'), 'page.signedOut');
  });
  listenToPointers(game);
  listenToKeys(game);

  let asked = sync.board.language;
  const redress = () => dress({ ...sync.board, settings: game.chosen ?? sync.board.settings }, view.measures.index);
  game.listeners.push(async (change) => {
    redress();
    if (change && !change.action) setClock(sync.board.now);
    if (sync.board.language === asked) return;
    asked = sync.board.language;
    await loadWords([asked]);
    if (!game.watching) view.show(game.table);
    bars.draw();
  });
  client.onChange = () => {
    sync.onState();
    bars.draw();
  };
  new ResizeObserver(() => ended || (view.resize() && redress())).observe(view.element);

  setClock(sync.board.now);
  bars.draw();
  byId('loading').hidden = true;
  document.body.classList.add('ready');
  keepUp(client, sync);
  addEventListener('beforeunload', (event) => {
    if (sync.unsaved && !ended) event.preventDefault();
  });
  if (left) {
    sendLeft(client, left).then((fate) => fate === 'saved' || game.note.tell(say(fate === 'stranded' ? 'page.stranded' : 'page.overtaken'), true));
  }
  await sync.settled();
  await sync.look();
}

// A link that is pasted into this tab changes only the fragment, which loads nothing by itself.
addEventListener('hashchange', () => {
  ended = true;
  location.reload();
});

try {
  guardButtons();
  wireDialogs();

  const session = await openSession(
    (unsaved) => showGate(() => (unsaved ? say('page.keptMoves') : '')),
    (failing) => firstWords.then(() => write(byId('loading'), failing ? say('page.offline') : '')),
  );
  if ('sync' in session) await play(session.client, session.sync, session.left);
  else await showGate(() => session.notice);
} catch (error) {
  byId('loading').hidden = false;
  byId('loading').replaceChildren();
  document.body.className = 'broken';
  console.error(error);
}
