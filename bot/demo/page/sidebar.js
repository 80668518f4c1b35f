// The demo's own controls: channels, players and the clock. On a phone they
// are a bar along the top.

import {signOf} from './channel.js';
import {button, byId, element} from './dom.js';
import {act, moveTo} from './session.js';

/** @import {Channel, View} from './api.js' */

/** @type {Set<string>} The messages that each player has had before them. */
const read = new Set();

const channels = byId('channels');
const players = byId('players');
const nextDay = byId('next-day');

nextDay.onclick = () => {
  if (nextDay.hasAttribute('data-pending')) return;
  moveTo({channel: 'daily'}); // where the new day shows
  act('next-day', {}, nextDay);
};

/**
 * @param {View} view
 * @param {Channel} open
 */
export function drawSidebar(view, open) {
  if (!channels.hasChildNodes()) build(view);
  for (const message of open.messages) read.add(`${view.player} ${message.id}`);
  view.channels.forEach((channel, i) => {
    const tab = channels.children[i];
    tab.ariaCurrent = String(channel === open);
    tab.toggleAttribute('data-unread', channel.messages.some(message => !read.has(`${view.player} ${message.id}`)));
  });
  [...players.children].forEach((tab, i) => { tab.ariaPressed = String(i + 1 === view.player); });
}

/** @param {View} view */
function build(view) {
  byId('guild-name').textContent = view.guild;
  channels.append(...view.channels.map(channel => {
    const tab = button('', () => moveTo({channel: channel.key}), element('span', 'sign', signOf(channel)), channel.name);
    tab.dataset.channel = channel.key;
    return tab;
  }));
  players.append(...view.players.map((player, i) => {
    const tab = button('', () => moveTo({player: i + 1}), player.name);
    if (player.admin) tab.append(element('small', '', 'Manage Server'));
    tab.dataset.player = String(i + 1);
    return tab;
  }));
}
