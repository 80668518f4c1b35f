// What the browser keeps. Each tab has its own session, so that two tabs never write over each other.
// Copies outlive the tab: of the latest session, and of each board's unsaved moves. Any storage may be missing.

/** @import {State} from './sync.js' */
/** @import {Ref} from './wire.js' */

/** @typedef {{link?: string, token?: string, state?: State}} Session Its link is one that has not been opened yet. */

// Several bots can share an origin, under different paths.
const PREFIX = `spider1:${location.pathname}:`;
const SESSION = `${PREFIX}session`;
/** @param {Ref} ref */
const unsavedKey = (ref) => `${PREFIX}unsaved:${ref.puzzle ? 'puzzle' : 'game'}:${ref.id}`;

/** @template T @param {() => T} use @returns {T | undefined} */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined; // Storage is turned off, or full, or holds something else.
  }
}

/** @returns {Session} */
export function recall() {
  /** @param {() => Storage} storage */
  const from = (storage) => attempt(() => JSON.parse(storage().getItem(SESSION) ?? ''));
  return history.state?.session ?? from(() => sessionStorage) ?? from(() => localStorage) ?? {};
}

/** @param {Session} session */
export function remember(session) {
  const text = JSON.stringify(session);
  attempt(() => localStorage.setItem(SESSION, text));
  const stored = attempt(() => {
    sessionStorage.setItem(SESSION, text);
    return true;
  });
  // The tab's history survives a reload too.
  if (!stored || history.state) attempt(() => history.replaceState(stored ? null : { session }, ''));
}

/** The unsaved moves that any tab has left on a board. @param {Ref} ref @returns {State | undefined} */
export const recallUnsaved = (ref) => attempt(() => JSON.parse(localStorage.getItem(unsavedKey(ref)) ?? ''));

/** @param {State} state */
export function rememberUnsaved(state) {
  const key = unsavedKey(state.board.ref);
  attempt(() => (state.queue.length > 0 ? localStorage.setItem(key, JSON.stringify(state)) : localStorage.removeItem(key)));
}

export function forget() {
  remember({});
  attempt(() => {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
  });
}
