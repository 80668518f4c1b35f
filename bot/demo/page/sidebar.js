// The demo's own controls: channels, players and the clock. On a phone they
// are a bar along the top.

import {signOf} from './channel.js';
import {button, byId, element} from './dom.js';
import {act, moveTo, seat} from './session.js';
import {isUnread, markRead} from './unread.js';

/** @import {Channel, View} from './api.js' */

const channels = byId('channels');
const players = byId('players');
const nextDay = byId('next-day');

nextDay.onclick = () => {
  if (nextDay.hasAttribute('data-pending')) return;
  if (['play', 'dm'].includes(seat.channel)) moveTo({channel: 'daily'}); // where the new day shows
  act('next-day', {channel: seat.channel}, nextDay);
};

/**
 * @param {View} view
 * @param {Channel} open
 */
export function drawSidebar(view, open) {
  if (!channels.hasChildNodes()) build(view);
  markRead(view.player, open.key, open.messages.at(-1)?.id);
  channels.querySelectorAll('button').forEach((tab, i) => {
    const channel = view.channels[i];
    tab.ariaCurrent = String(channel === open);
    tab.toggleAttribute('data-unread', isUnread(view.player, channel.key, channel.messages.at(-1)?.id));
  });
  players.querySelectorAll('button').forEach((tab, i) => {
    const {admin, lastDM} = view.players[i];
    const roles = open.members.find(member => member.player === i + 1)?.roles ?? [];
    tab.ariaPressed = String(i + 1 === view.player);
    tab.toggleAttribute('data-unread', isUnread(i + 1, 'dm', lastDM));
    if (roles.length > 0) tab.dataset.roles = tab.title = roles.join(', ');
    else for (const name of ['data-roles', 'title']) tab.removeAttribute(name);
    tab.querySelector('small')?.replaceChildren([...(admin ? ['Admin'] : []), ...roles].join(', '));
  });
}

/** @param {View} view */
function build(view) {
  byId('guild-name').textContent = `${view.bot.name} demo`;
  const placeOf = (/** @type {Channel | undefined} */ channel) => channel && (channel.guild ?? (channel.key === 'dm' ? 'Direct messages' : 'Without the bot'));
  view.channels.forEach((channel, i) => {
    if (placeOf(channel) !== placeOf(view.channels[i - 1])) channels.append(element('h2', '', placeOf(channel) ?? ''));
    const tab = button('', () => moveTo({channel: channel.key}), element('span', 'sign', signOf(channel)), channel.name);
    tab.dataset.channel = channel.key;
    channels.append(tab);
  });
  players.append(...view.players.map((player, i) => {
    const tab = button('', () => moveTo({player: i + 1}), player.name, element('small'));
    tab.dataset.player = String(i + 1);
    return tab;
  }));
}
