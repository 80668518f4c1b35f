// The demo's less used controls: the channel's members, the player's language
// and short skips of the clock.

import {button, byId, element, openDialog} from './dom.js';
import {act} from './session.js';

/** @import {Action, Channel, Details, Member, View} from './api.js' */

const opener = byId('more');

const skips = [{minutes: 15, label: '15 minutes'}, {minutes: 60, label: '1 hour'}];

/**
 * @param {View} view
 * @param {Channel} channel
 */
export function drawPanel(view, channel) {
  const me = view.players[view.player - 1];
  opener.onclick = () => openDialog('panel',
    element('h2', '', channel.guild ? `Members of ${channel.guild}` : 'In this chat'),
    ...channel.members.map(member => drawMember(member, view, channel)),
    element('h2', '', `${me.name}’s language`),
    element('div', 'row', ...view.languages.map(({locale, name}) => {
      const made = choice(name, 'language', {locale});
      made.dataset.locale = made.lang = locale;
      made.ariaPressed = String(locale === me.locale);
      return made;
    })),
    element('h2', '', 'Move the clock on'),
    element('div', 'row', ...skips.map(({minutes, label}) => {
      const made = choice(label, 'skip', {minutes});
      made.dataset.skip = String(minutes);
      return made;
    })));
}

/**
 * The panel closes at once, so it is the opener that shows as pending.
 * @param {string} label
 * @param {Action} action
 * @param {Details} details
 */
const choice = (label, action, details) => button('choice', () => act(action, details, opener), label);

/**
 * @param {Member} member
 * @param {View} view
 * @param {Channel} channel
 */
function drawMember({player, roles = []}, view, channel) {
  const {name, admin} = view.players[player - 1];
  const held = admin && channel.guild ? ['Admins', ...roles] : roles;
  const made = element('div', 'member',
    element('span', 'who', name, ...held.map(role => element('small', 'role', role))),
    ...(channel.userCommands ?? []).map(command => {
      const run = choice(command.label, 'run-on', {channel: channel.key, command: command.name, target: player});
      run.dataset.runOn = command.name;
      return run;
    }));
  made.dataset.member = String(player);
  return made;
}
