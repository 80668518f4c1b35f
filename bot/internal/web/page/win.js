// The celebration of a win: the runs' Kings fan out, and confetti falls once.

import { animate, EASE, prefersStill, print } from './card.js';
import { byId, make } from './dom.js';

const CONFETTI = 70;
const COLOURS = ['#ffc83d', '#3fe0ff', '#ff9a3c', '#ff8fd0', '#c2f25a', '#ffffff'];

/** @param {string[]} runs The suit of each. @param {boolean} fresh Whether the win has only just happened. */
export function celebrate(runs, fresh) {
  const fan = byId('fan');
  fan.replaceChildren();
  for (const [i, suit] of runs.entries()) {
    const king = make('card', fan);
    const angle = `${(i - (runs.length - 1) / 2) * 11}deg`;
    print(king, `K${suit}`);
    king.style.rotate = angle;
    if (!fresh) continue;
    const frames = [
      { opacity: 0, rotate: '0deg', translate: '0 40%' },
      { opacity: 1, rotate: '0deg', translate: '0 0', offset: 0.3, easing: EASE },
      { rotate: angle },
    ];
    animate(king, frames, { duration: 1000, fill: 'backwards' });
  }
  if (fresh && !prefersStill()) for (let i = 0; i < CONFETTI; i++) toss(COLOURS[i % COLOURS.length]);
}

/** @param {string} colour */
function toss(colour) {
  const piece = make('confetti', byId('sky'));
  piece.style.background = colour;
  const [across, up, spin] = [(Math.random() - 0.5) * 100, 8 + Math.random() * 34, 400 + Math.random() * 900];
  const axis = `${Math.random()}, ${Math.random()}, 0.5`;
  const frames = [
    { transform: `translate(0, 0) rotate3d(${axis}, 0deg)`, opacity: 1, easing: 'cubic-bezier(0.1, 0.7, 0.4, 1)' },
    {
      transform: `translate(${across * 0.75}vw, ${-up}vh) rotate3d(${axis}, ${spin / 3}deg)`,
      opacity: 1,
      offset: 0.28,
      easing: 'cubic-bezier(0.4, 0, 0.8, 0.8)',
    },
    { transform: `translate(${across}vw, 65vh) rotate3d(${axis}, ${spin}deg)`, opacity: 0.6 },
  ];
  piece.animate(frames, { duration: 2400 + Math.random() * 1400, delay: 250 + Math.random() * 250 }).onfinish = () => piece.remove();
}
