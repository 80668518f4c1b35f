// Chooses the pictures that the bot paints for the page, and changes to them once they have loaded.

/** @import {Board} from './wire.js' */

const SUITS = ['spades', 'hearts', 'diamonds', 'clubs'];
let wanted = '';

/** @param {string} file @returns {Promise<string>} */
async function load(file) {
  const image = new Image();
  image.src = `art/${file}.png`;
  await image.decode();
  return `url("${image.src}")`;
}

/** Resolves when the pictures show. If one fails to load, the next call tries again. @param {Board} board @param {string} index */
export async function dress({ settings, difficulty }, index) {
  const felt = settings.felt || 'green';
  const deck = settings.deck || (difficulty === 4 ? 'four-colour' : 'classic');
  const key = [felt, deck, index, difficulty].join();
  if (key === wanted) return;
  wanted = key;
  const root = document.documentElement;
  root.dataset.felt = felt;
  const files = [['back', 'back'], ['cobweb', 'cobweb'], ...SUITS.slice(0, difficulty).map((suit) => [suit, `${deck}-${index}-${suit}`])];
  const images = await Promise.all(files.map(([, file]) => load(`${felt}/${file}`))).catch(() => null);
  if (key !== wanted) return;
  if (!images) {
    wanted = '';
    return;
  }
  for (const [i, [name]] of files.entries()) root.style.setProperty(`--${name}`, images[i]);
}
