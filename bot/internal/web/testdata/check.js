// What the tests of the page's modules share.

/** Sorts keys, so that their order does not matter. */
const text = (value) => JSON.stringify(value, (_, part) => (part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort()) : part));

export function equal(what, got, want) {
  if (text(got) !== text(want)) throw new Error(`${what}: got ${text(got)}, want ${text(want)}`);
}

/** A seeded source of numbers from 0 up to 1. */
export function chance(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Lets every promise that can go on do so. */
export const turn = () => new Promise((resolve) => setTimeout(resolve));
