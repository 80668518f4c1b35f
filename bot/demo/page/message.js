// One message, drawn once and then edited in place.

import {drawAttachment} from './attachments.js';
import {drawRows} from './components.js';
import {button, element} from './dom.js';
import {markdown} from './markdown.js';
import {act} from './session.js';
import {timestamp} from './time.js';

/** @import {Message, View} from './api.js' */

/** @param {string} className */
export const avatar = className => Object.assign(element('img', className), {src: 'icon.svg', alt: ''});

export class MessageElement {
  #content = element('div', 'content');
  #files = element('div', 'files');
  #rows = element('div', 'rows');
  #version = '';
  #fileAddresses = '';

  /**
   * @param {Message} message
   * @param {View} view
   */
  constructor(message, view) {
    this.root = element('article', 'message', header(message, view), this.#content, this.#files, this.#rows);
    this.root.dataset.message = message.id;
    this.root.toggleAttribute('data-private', message.private);
    if (message.command) this.root.dataset.command = message.command;
    if (message.private) this.root.append(privateNote(message));
  }

  /**
   * @param {Message} message
   * @param {View} view
   */
  update(message, view) {
    // The end of "thinking" does not count as an edit.
    const version = `${message.edits} ${message.thinking}`;
    if (version === this.#version) return;
    this.#version = version;
    this.root.dataset.edits = String(message.edits);
    this.root.toggleAttribute('data-thinking', message.thinking);
    this.#content.replaceChildren(...(message.thinking ? [`${view.bot.name} is thinking…`] : markdown(message.content.trim(), view)));
    drawRows(this.#rows, message);

    // A GIF that stays must not start again.
    const attachments = message.attachments ?? [];
    const addresses = attachments.map(attachment => attachment.url).join();
    if (addresses !== this.#fileAddresses) this.#files.replaceChildren(...attachments.map(drawAttachment));
    this.#fileAddresses = addresses;
  }
}

/**
 * @param {Message} message
 * @param {View} view
 */
function header(message, view) {
  const made = element('header', '',
    avatar('avatar'),
    element('strong', '', view.bot.name),
    element('span', 'tag', 'APP'),
    timestamp(new Date(message.created), 'sent'));
  const user = view.players.find(player => player.id === message.user);
  if (user && message.command) {
    const fromMenu = view.channels.flatMap(channel => channel.userCommands ?? []).find(({name}) => name === message.command);
    made.append(element('span', 'cause', `${user.name} used `, element('span', 'command', fromMenu?.label ?? '/' + message.command)));
  } else if (user) {
    made.append(element('span', 'cause', `for ${user.name}`));
  }
  return made;
}

/** @param {Message} message */
function privateNote(message) {
  const dismiss = button('dismiss', () => act('dismiss', {message: message.id}, dismiss), 'Dismiss message');
  dismiss.dataset.dismiss = '';
  return element('footer', '', 'Only you can see this · ', dismiss);
}
