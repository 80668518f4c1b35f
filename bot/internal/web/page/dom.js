// Finding and making elements.

/** @template {Element} T @param {string} selector @param {new () => T} type @returns {T} */
export function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);
/** @param {string} id */
export const button = (id) => find(`#${id}`, HTMLButtonElement);

/** @param {string} className @param {Element} [parent] */
export function make(className, parent) {
  const element = document.createElement('div');
  element.className = className;
  parent?.append(element);
  return element;
}

/** Dims a button. It keeps the focus, and a press can still say why it does nothing. @param {HTMLElement} element @param {boolean} on */
export const enable = (element, on) => element.setAttribute('aria-disabled', String(!on));

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
