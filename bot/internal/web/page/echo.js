// The second tap of a double tap lands on whatever the first has uncovered. Such an echo does nothing.

const WITHIN = { milliseconds: 450, pixels: 10 };
let last = { time: -Infinity, x: 0, y: 0 };

/** Notes a tap, and reports whether it only repeats the one before. @param {MouseEvent} event */
export function isEcho({ timeStamp: time, clientX: x, clientY: y }) {
  const echo = time - last.time < WITHIN.milliseconds && Math.hypot(x - last.x, y - last.y) < WITHIN.pixels;
  last = { time, x, y };
  return echo;
}

/** Guards every button but those that are meant to be pressed over and over. */
export function guardButtons() {
  /** @param {MouseEvent} event */
  const guard = (event) => {
    const { target } = event;
    if (event.detail === 0 || !(target instanceof Element) || !target.closest('button, dialog') || target.closest('label')) return;
    if (!isEcho(event) || target.closest('[data-repeats]')) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener('click', guard, { capture: true });
}
