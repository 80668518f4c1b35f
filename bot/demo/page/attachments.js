// A message's files: pictures inline, anything else as a download.

import {button, element, openDialog} from './dom.js';

/** @import {Attachment, View} from './api.js' */

/** The box that Discord fits a picture into on a desktop. */
const box = {width: 550, height: 350};

/** @type {Map<string, HTMLImageElement>} Decoded pictures, by address, for the view about to be drawn. */
const preloaded = new Map();

/**
 * Decodes the pictures that are about to replace others, so that a message's
 * text, picture and buttons change in one frame.
 * @param {View | undefined} before
 * @param {View} after
 */
export async function preloadEdits(before, after) {
  const messagesOf = (/** @type {View | undefined} */ view) => view?.channels.flatMap(channel => channel.messages) ?? [];
  const edits = new Map(messagesOf(before).map(message => [message.id, message.edits]));
  const pictures = messagesOf(after)
    .filter(message => edits.has(message.id) && edits.get(message.id) !== message.edits)
    .flatMap(message => message.attachments ?? [])
    .filter(attachment => attachment.width);
  preloaded.clear();
  // One that fails has been replaced already, and a later view is on its way.
  await Promise.allSettled(pictures.map(({url}) => {
    const image = Object.assign(new Image(), {src: url});
    preloaded.set(url, image);
    return image.decode();
  }));
}

/** @param {Attachment} attachment */
export function drawAttachment(attachment) {
  const {url, name, alt, width, height} = attachment;
  if (!width || !height) return download(attachment);
  const image = preloaded.get(url) ?? Object.assign(new Image(), {src: url});
  Object.assign(image, {alt: alt || name, width, height});
  const frame = button('picture', () => enlarge(attachment), image);
  frame.style.setProperty('--fitted', `${width * Math.min(1, box.width / width, box.height / height)}px`);
  frame.style.setProperty('--natural', `${width}px`);
  return frame;
}

/** @param {Attachment} attachment */
function enlarge({url, name, alt}) {
  openDialog('enlarged', Object.assign(new Image(), {src: url, alt: name}), element('p', '', alt));
}

/** @param {Attachment} attachment */
function download({url, name, size}) {
  const written = size < 1024 ? `${size} bytes` : `${(size / 1024).toFixed(1)} KB`;
  return Object.assign(element('a', 'download', element('span', '', name), element('small', '', written)), {href: url, download: name});
}
