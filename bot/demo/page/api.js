// The demo's server. The types mirror the Go structs that it sends.

/**
 * @typedef {{id: string, name: string}} Named
 * @typedef {Named & {admin: boolean, locale: string, lastDM?: string}} Player
 * @typedef {{player: number, roles?: string[]}} Member
 * @typedef {{name: string, label: string}} UserCommand
 * @typedef {Named & {key: string, guild?: string, messages: Message[], members: Member[], userCommands?: UserCommand[]}} Channel
 *
 * @typedef {object} View Everything that one player sees.
 * @property {number} serial Higher in a later view.
 * @property {number} player Counted from 1.
 * @property {number} clockAhead In milliseconds.
 * @property {Named} bot
 * @property {Player[]} players
 * @property {Named[]} roles
 * @property {Channel[]} channels
 * @property {string} welcome
 * @property {string[]} [suggested]
 * @property {{locale: string, name: string}[]} languages
 */

/**
 * @typedef {object} Message
 * @property {string} id
 * @property {string} content
 * @property {number} created Unix milliseconds.
 * @property {number} edits
 * @property {boolean} private
 * @property {boolean} thinking
 * @property {string} [user] The ID of the player whom it answers.
 * @property {string} [command]
 * @property {Attachment[]} [attachments]
 * @property {Row[]} [rows]
 */

/**
 * @typedef {{url: string, name: string, alt: string, size: number, width?: number, height?: number}} Attachment
 * @typedef {{buttons?: Button[], menu?: Menu}} Row
 * @typedef {{id: string, label: string, emoji: string, url?: string, style: number, disabled: boolean}} Button
 * @typedef {{id: string, placeholder: string, disabled: boolean, options: MenuOption[]}} Menu
 * @typedef {{label: string, value: string, description: string, emoji: string, default: boolean}} MenuOption
 * @typedef {{label: string, help: string, line: string}} Suggestion
 * @typedef {{title: string, help: string, unfinished: boolean, suggestions?: Suggestion[]}} Completion
 * @typedef {'run' | 'run-on' | 'press' | 'pick' | 'dismiss' | 'next-day' | 'skip' | 'language'} Action
 */

/**
 * @typedef {object} Details What an action needs, of these.
 * @property {string} [channel]
 * @property {string} [line]
 * @property {string} [command] A user command, to be run on the player numbered target.
 * @property {number} [target]
 * @property {string} [message]
 * @property {number} [edits] The version of the message that is on the screen.
 * @property {string} [component]
 * @property {string[]} [values]
 * @property {number} [minutes]
 * @property {string} [locale]
 */

export const unreachable = 'The demo is not answering. Is it still running?';

/**
 * @param {number} player
 * @param {Action | 'complete'} name
 * @param {Details} details
 */
async function post(player, name, details) {
  const response = await fetch(`/api/${player}/${name}`, {
    method: 'POST',
    headers: {'Content-Type': 'application/json'},
    body: JSON.stringify(details),
  }).catch(() => Promise.reject(new Error(unreachable)));
  const body = await response.json();
  if (!response.ok) throw new Error(body.error);
  return body;
}

/**
 * Resolves once the bot has answered, or rejects in words for the visitor.
 * @type {(player: number, action: Action, details: Details) => Promise<View>}
 */
export const perform = post;

/** @type {(player: number, channel: string, line: string) => Promise<Completion>} */
export const complete = (player, channel, line) => post(player, 'complete', {channel, line});

/**
 * Follows a player's view, through restarts of the server too.
 * @param {number} player
 * @param {(view: View) => void} onView
 * @param {(connected: boolean) => void} onConnection
 * @returns {() => void} Stops following.
 */
export function follow(player, onView, onConnection) {
  const stream = new EventSource(`/api/${player}/views`);
  stream.onmessage = event => onView(JSON.parse(event.data));
  stream.onopen = () => onConnection(true);
  stream.onerror = () => onConnection(false);
  return () => stream.close();
}
