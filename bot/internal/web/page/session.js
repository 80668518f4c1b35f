// Gets from a link, or from what the browser has kept, to a board that is in step with the server.

import { Client } from './client.js';
import { recall, recallUnsaved, remember, rememberUnsaved } from './memory.js';
import { Sync, sameBoard, stateOf } from './sync.js';

/** @import {State} from './sync.js' */
/** @import {Text} from './wire.js' */

/** A stored state may be damaged, and is then of no use. @param {Pick<Client, 'post' | 'postOnce'>} client @param {State | undefined} state */
function resume(client, state) {
  try {
    const sync = state && new Sync(client, state);
    if (sync) keepUnsaved(sync);
    return sync;
  } catch {
    return undefined;
  }
}

/** Keeps a copy of unsaved moves for as long as there are any. @param {Sync} sync */
function keepUnsaved(sync) {
  let had = sync.unsaved > 0;
  sync.onState = () => {
    if (had || sync.unsaved) rememberUnsaved(sync.state);
    had = sync.unsaved > 0;
  };
}

/**
 * Sends the unsaved moves of another board. If the token does not reach it, they stay in the browser for a link that does.
 * @param {Client} client @param {State} state @returns {Promise<'saved' | 'overtaken' | 'stranded'>}
 */
export function sendLeft(client, state) {
  return new Promise((resolve) => {
    /** @type {Client['post']} */
    const post = async (action, request) => {
      const answer = await client.post(action, request);
      if (!answer.failed) return answer;
      resolve('stranded');
      return new Promise(() => {});
    };
    const sync = resume({ post, postOnce: post }, state);
    if (!sync) return resolve('overtaken');
    sync.onChange = ({ cause }) => cause === 'overtaken' && resolve(cause);
    sync.settled().then(() => resolve('saved'));
  });
}

/**
 * @param {(unsaved: boolean) => void} denied Called whenever a new link turns out to be needed.
 * @param {(failing: boolean) => void} waiting Called while a link cannot be opened for want of a connection.
 * @returns {Promise<{client: Client, sync: Sync, left?: State} | {notice?: Text}>} `left` is another board that has unsaved moves.
 */
export async function openSession(denied, waiting) {
  const kept = recall();
  const link = location.hash.slice(1) || kept.link;
  const client = new Client(link ?? kept.token ?? '');
  let sync = link || !kept.token ? undefined : resume(client, kept.state);
  /** @type {State | undefined} */
  let left;

  if (link) {
    history.replaceState(null, '', location.pathname + location.search);
    remember({ ...kept, link });
    client.onChange = () => waiting(client.failing);
    client.onDenied = () => {
      remember({ ...kept, link: undefined });
      denied(false);
    };
    // Anything else could not be sent as a header, and would look like a failed connection.
    if (!/^[\w.~+/=-]{1,2000}$/.test(link)) client.token = 'unreadable';
    const { board, notice } = await client.post('open', {});
    if (!board) {
      remember({ ...kept, link: undefined });
      return { notice };
    }
    const unsaved = kept.state?.queue?.length ? resume(client, kept.state) : undefined;
    const here = unsaved && sameBoard(unsaved.board.ref, board.ref);
    left = here ? undefined : unsaved?.state;
    sync = resume(client, here ? unsaved.state : recallUnsaved(board.ref)) ?? resume(client, stateOf(board));
  }
  if (!sync) return {};

  const current = sync;
  const keepCopy = current.onState;
  current.onState = () => {
    keepCopy();
    remember({ token: client.token, state: current.state });
  };
  current.onState();
  client.onDenied = () => {
    current.onState = keepCopy;
    remember(current.unsaved ? { state: current.state } : {});
    denied(current.unsaved > 0);
  };
  return { client, sync: current, left };
}
