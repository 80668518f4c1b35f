// Runs in the demo's page, for phone_test.go.

// Of the fonts that a browser may fall back on, this is the widest.
document.documentElement.style.fontFamily = '"DejaVu Sans", sans-serif';

/**
 * Draws each message in turn as the channel's newest, and says how it fits. The last one stays.
 * @param {{language: string, created: number}[]} messages
 */
async function measure(messages) {
  const {MessageElement} = await import('./message.js');
  const {setClockAhead, setLocale} = await import('./time.js');
  const view = {bot: {id: '1', name: 'Spider'}, players: [], roles: [], channels: []};
  const scroller = document.getElementById('scroller');
  document.getElementById('intro').replaceChildren();
  return messages.map(message => {
    setLocale(message.language || 'en');
    setClockAhead(message.created - Date.now());
    const drawn = new MessageElement(message, view);
    drawn.update(message, view);
    for (const image of drawn.root.querySelectorAll('.picture img')) {
      image.style.aspectRatio = `${image.getAttribute('width')} / ${image.getAttribute('height')}`;
    }
    document.getElementById('messages').replaceChildren(drawn.root);
    scroller.scrollTop = scroller.scrollHeight;
    const above = part => part ? scroller.getBoundingClientRect().top - part.getBoundingClientRect().top : 0;
    return {
      text: above(drawn.root.querySelector('.content')),
      picture: above(drawn.root.querySelector('.picture')),
      wrapped: [...drawn.root.querySelectorAll('.row')].filter(wraps).map(row => [...row.children].map(b => b.dataset.label).join(' | ')),
    };
  });
}

/**
 * Shows the real picture in the message that stayed. The page takes images only from its own server, so this is a canvas.
 * @param {string} png In base 64.
 */
async function paint(png) {
  const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(png), letter => letter.charCodeAt(0))]));
  const canvas = Object.assign(document.createElement('canvas'), {width: bitmap.width, height: bitmap.height});
  canvas.getContext('2d').drawImage(bitmap, 0, 0);
  Object.assign(canvas.style, {display: 'block', width: '100%', borderRadius: '8px'});
  document.querySelector('.picture img').replaceWith(canvas);
  return true;
}

/** @param {HTMLElement} row */
function wraps(row) {
  return row.firstChild.offsetTop !== row.lastChild.offsetTop ||
    [...row.querySelectorAll('.button .label')].some(label => label.scrollWidth > label.clientWidth);
}
