// Starts the page, and draws each view.

import {drawChannel, signOf} from './channel.js';
import {drawPanel} from './panel.js';
import {type} from './picker.js';
import {holdingStill} from './scroll.js';
import {begin, moveTo, seat} from './session.js';
import {drawSidebar} from './sidebar.js';
import {refreshTimes, setClockAhead, setLocale} from './time.js';

begin(view => {
  const channel = view.channels.find(({key}) => key === seat.channel);
  if (!channel) return moveTo({channel: view.channels[0].key});
  setClockAhead(view.clockAhead);
  setLocale(view.players[view.player - 1].locale);
  holdingStill(refreshTimes);
  drawSidebar(view, channel);
  drawPanel(view, channel);
  drawChannel(view, channel);
  document.title = `${signOf(channel)}${channel.name} · ${view.bot.name} demo`;
  document.body.dataset.seat = `${view.player} ${channel.key}`;
});

setInterval(() => holdingStill(refreshTimes), 20_000);

// Mentions of channels and commands.
addEventListener('click', event => {
  const {goTo, type: line} = /** @type {HTMLElement} */ (event.target).dataset;
  if (goTo) moveTo({channel: goTo});
  if (line) type(line);
});
