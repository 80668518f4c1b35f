// Requests to the server. Sending one again does no harm, so one that is not answered is repeated.

/** @import {Answer, Request} from './wire.js' */

const FIRST_WAIT = 400;
const LONGEST_WAIT = 4000;
/** How long an answer may take. The other actions may have to wait for the solver. */
const QUICK = { actions: ['open', 'look', 'move'], patience: 8000 };
const PATIENCE = 70_000;
/** The actions that are repeated without end, and how often any other is tried. */
const TRIES = { endless: ['open', 'move'], most: 4 };

export class Client {
  /** Called when the token is no longer accepted. That request is never answered. */
  onDenied = () => {};
  /** Called when the token or `failing` has changed. */
  onChange = () => {};
  /** Whether the server could not be reached at the last try. */
  failing = false;
  /** @type {Set<() => void>} */
  #waiting = new Set();
  #fetch;

  /** @param {string} token @param {(url: string, options: RequestInit) => Promise<Response>} send */
  constructor(token, send = (url, options) => fetch(url, options)) {
    this.token = token;
    this.#fetch = send;
  }

  /** @param {string} action @param {Request} request @returns {Promise<Answer>} Its `failed` is set if it could not be done. */
  async post(action, request) {
    const deadline = Date.now() + PATIENCE;
    for (let tries = 1; ; tries++) {
      const answer = await this.postOnce(action, request);
      if (answer.failed !== 'unanswered') return answer;
      if (!TRIES.endless.includes(action) && (tries === TRIES.most || Date.now() >= deadline)) return answer;
      await this.#pause(Math.min(FIRST_WAIT * 2 ** (tries - 1), LONGEST_WAIT));
    }
  }

  /** @param {string} action @param {Request} request @returns {Promise<Answer>} */
  async postOnce(action, request) {
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), QUICK.actions.includes(action) ? QUICK.patience : PATIENCE);
    /** @type {Answer | null} */
    let answer = null;
    let status = 0;
    try {
      const headers = { Authorization: `Bearer ${this.token}`, 'Content-Type': 'application/json' };
      const options = { method: 'POST', headers, body: JSON.stringify(request), signal: timeout.signal, keepalive: action === 'move' };
      const response = await this.#fetch(`api/${action}`, options);
      if ([200, 400, 401, 403, 413, 429, 503].includes(response.status)) answer = await response.json();
      status = response.status;
    } catch {
      // The connection failed, or something in between answered in the server's place.
    }
    clearTimeout(timer);
    if (status === 401 && action === 'sign-out') return { wasSignedOut: true };
    if (status === 401 || (status === 403 && action === 'open')) {
      this.onDenied();
      return new Promise(() => {});
    }
    // A fault that the server explains is no failed connection, unless it keeps the page waiting.
    const failing = !answer || (status === 503 && (!answer.notice || TRIES.endless.includes(action)));
    if (answer?.token || failing !== this.failing) {
      this.token = answer?.token ?? this.token;
      this.failing = failing;
      this.onChange();
    }
    if (status === 403) return { failed: 'forbidden' };
    return answer && status !== 429 && status !== 503 ? answer : { failed: 'unanswered', notice: answer?.notice };
  }

  /** Tries at once whatever is waiting to be tried again. */
  hurry() {
    for (const wake of this.#waiting) wake();
  }

  /** @param {number} milliseconds @returns {Promise<void>} */
  #pause(milliseconds) {
    return new Promise((resolve) => {
      const wake = () => {
        this.#waiting.delete(wake);
        resolve();
      };
      this.#waiting.add(wake);
      setTimeout(wake, milliseconds);
    });
  }
}
