// Discord's markdown, as DOM nodes.

import {element, link} from './dom.js';
import {timestamp} from './time.js';

/** @import {Named, View} from './api.js' */

/**
 * @typedef {Pick<View, 'bot' | 'players' | 'roles' | 'channels'>} Names Who and what can be mentioned.
 * @typedef {[RegExp, (match: string[], names: Names) => Node | string]} Rule
 */

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @returns {Rule[1]}
 */
const wrapIn = tag => ([, text], names) => element(tag, '', ...inline(text, names));

/**
 * The first rule that matches at a position wins.
 * @type {Rule[]}
 */
const inlineRules = [
  [/\\([^0-9A-Za-z\s])/uy, ([, character]) => character],
  [/(`+)(.*?[^`])\1(?!`)/sy, ([, , code]) => element('code', '', code.replace(/^ (?= *`)|(?<=` *) $/g, ''))], // a space may part a backtick from the fence
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/sy, wrapIn('strong')],
  [/__((?:\\.|[^\\])+?)__(?!_)/sy, wrapIn('u')],
  [/\*(?=\S)((?:\\.|\*\*|[^\\*])+?)(?<=\S)\*(?!\*)/sy, wrapIn('em')],
  [/\b_((?:\\.|[^\\_])+?)_\b/sy, wrapIn('em')],
  [/~~((?:\\.|[^\\])+?)~~/sy, wrapIn('s')],
  [/\|\|((?:\\.|[^\\])+?)\|\|/sy, ([, text], names) => Object.assign(element('span', 'spoiler', ...inline(text, names)), {tabIndex: 0})],
  [/<@!?(\d+)>/y, ([, id], names) => mention('@', [...names.players, names.bot], id)],
  [/<@&(\d+)>/y, ([, id], names) => mention('@', names.roles, id)],
  [/<#(\d+)>/y, ([, id], names) => channelMention(names, id)],
  [/<(\/[\p{L}\p{N}_ -]+):\d+>/uy, ([, command]) => commandMention(command)],
  [/@everyone|@here/y, ([text]) => element('span', 'mention', text)],
  [/<t:(-?\d{1,12})(?::([tTdDfFR]))?>/y, ([, unix, style]) => timestamp(new Date(Number(unix) * 1000), style ?? 'f')],
  [/\[((?:\\.|[^\\\]\n])+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y, ([, text, url], names) => link('', url, ...inline(text, names))],
  [/<(https?:\/\/[^\s>]+)>/y, ([, url]) => link('', url, url)],
  [/https?:\/\/[^\s<]*[^\s<.,:;"')\]]/y, ([url]) => link('', url, url)],
];

/**
 * These match at the start of a line, and take its line break with them.
 * @type {Rule[]}
 */
const blockRules = [
  [/(#{1,3}) +(.+)\n*/y, ([, marks, text], names) => element('h2', `heading-${marks.length}`, ...inline(text, names))],
  [/-# +(.+)\n?/y, ([, text], names) => element('small', 'subtext', ...inline(text, names))],
  [/>>> (.*)/sy, ([, text], names) => element('blockquote', '', ...markdown(text, names))],
  [/(?:> .*\n?)+/y, ([lines], names) => element('blockquote', '', ...markdown(lines.replace(/^> /gm, ''), names))],
  [/(?:[-*] +.+\n?(?: +.+\n?)*)+/y, ([lines], names) => element('ul', '', ...items(lines, names))],
  [/(?=(\d+))(?:\d+\. +.+\n?(?: +.+\n?)*)+/y, ([lines, first], names) =>
    Object.assign(element('ol', '', ...items(lines, names)), {start: Number(first)})],
];

/** @type {Rule} A code block may start in the middle of a line. */
const codeBlock = [/```(?:[\w+-]*\n)?(.+?)\n?```\n?/sy, ([, code]) => element('pre', '', code)];

/**
 * @param {string} text
 * @param {Names} names
 * @returns {(Node | string)[]}
 */
export const markdown = (text, names) => scan(text, names, [codeBlock, ...blockRules, ...inlineRules], [codeBlock, ...inlineRules]);

/** @type {typeof markdown} */
const inline = (text, names) => scan(text, names, inlineRules, inlineRules);

/**
 * @param {string} text
 * @param {Names} names
 * @param {Rule[]} atLineStart
 * @param {Rule[]} elsewhere
 */
function scan(text, names, atLineStart, elsewhere) {
  /** @type {(Node | string)[]} */
  const nodes = [];
  let plainFrom = 0;
  for (let at = 0; at < text.length;) {
    const found = firstMatch(at === 0 || text[at - 1] === '\n' ? atLineStart : elsewhere, text, at);
    if (!found) {
      at++;
      continue;
    }
    nodes.push(text.slice(plainFrom, at), found.build(found.match, names));
    plainFrom = at += found.match[0].length;
  }
  return [...nodes, text.slice(plainFrom)].filter(node => node !== '');
}

/**
 * @param {Rule[]} rules
 * @param {string} text
 * @param {number} at
 */
function firstMatch(rules, text, at) {
  for (const [pattern, build] of rules) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) return {match, build};
  }
  return null;
}

/**
 * Indented lines belong to the item above them, and may be a list of their own.
 * @param {string} lines
 * @param {Names} names
 */
function items(lines, names) {
  return lines.trimEnd().split(/\n(?! )/).map(item => {
    const indent = item.match(/\n +/)?.[0] ?? '\n';
    return element('li', '', ...markdown(item.replace(/^\S+ +/, '').replaceAll(indent, '\n'), names));
  });
}

/**
 * @param {string} sign
 * @param {Named[]} known
 * @param {string} id
 */
function mention(sign, known, id) {
  const name = known.find(named => named.id === id)?.name ?? 'unknown';
  return element('span', 'mention', name.startsWith(sign) ? name : sign + name);
}

/**
 * @param {Names} names
 * @param {string} id
 */
function channelMention(names, id) {
  const channel = names.channels.find(channel => channel.id === id);
  if (!channel) return mention('#', [], id);
  const made = element('button', 'mention', '#' + channel.name);
  made.dataset.goTo = channel.key;
  return made;
}

/** @param {string} command */
function commandMention(command) {
  const made = element('button', 'mention', command);
  made.dataset.type = command + ' ';
  return made;
}
