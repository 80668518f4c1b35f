// The open channel: its introduction and its messages.

import {send} from './composer.js';
import {button, byId, element, setChildren} from './dom.js';
import {markdown} from './markdown.js';
import {MessageElement, avatar} from './message.js';
import {atEnd, holdingStill, showNewest} from './scroll.js';

/** @import {Channel, View} from './api.js' */

/** @type {Map<string, MessageElement>} */
let drawn = new Map();
let drawnFor = '';

/** @param {Channel} channel */
export const signOf = channel => channel.guild ? '#' : channel.key === 'dm' ? '@' : '';

/**
 * @param {View} view
 * @param {Channel} channel
 */
export function drawChannel(view, channel) {
  const place = `${view.player} ${channel.key}`;
  const moved = place !== drawnFor;
  drawnFor = place;
  if (moved) {
    byId('channel-title').replaceChildren(element('span', 'sign', signOf(channel)), channel.name);
    byId('intro').replaceChildren(...intro(view, channel));
  }

  const me = view.players[view.player - 1].id;
  const arrivals = channel.messages.filter(message => !drawn.has(message.id) ||
    !message.thinking && drawn.get(message.id)?.root.hasAttribute('data-thinking'));
  const follow = moved || arrivals.some(message => message.user === me) || arrivals.length > 0 && atEnd();
  holdingStill(() => drawMessages(view, channel));
  if (follow) showNewest();
}

/**
 * @param {View} view
 * @param {Channel} channel
 */
function drawMessages(view, channel) {
  drawn = new Map(channel.messages.map(message => {
    const shown = drawn.get(message.id) ?? new MessageElement(message, view);
    shown.update(message, view);
    return [message.id, shown];
  }));
  setChildren(byId('messages'), [...drawn.values()].map(shown => shown.root));
}

/**
 * @param {View} view
 * @param {Channel} channel
 */
function intro(view, channel) {
  const prose = (/** @type {string} */ text) => element('div', 'content', ...markdown(text, view));
  if (channel.key === 'daily') {
    return [prose(`## #${channel.name}\n${view.bot.name} posts here once a day. Press **Next day** to see tomorrow’s post.`)];
  }
  const suggested = (view.suggested ?? []).map(line => {
    const made = button('suggested', () => send(line), line);
    made.dataset.suggested = line;
    return made;
  });
  const about = {
    dm: `## @${channel.name}\nDirect messages between ${view.players[view.player - 1].name} and ${view.bot.name}. No one else sees them.`,
    general: `## ${channel.guild}\n${view.bot.name} has just joined this server, and nothing is set up. ${view.players[0].name} is its admin.`,
    group: `## Group chat\n${view.bot.name} is not in this chat. The players have added the app to their own accounts.`,
  }[channel.key];
  return [avatar(''), prose(about ?? view.welcome), element('div', 'row', ...suggested)];
}
