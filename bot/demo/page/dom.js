// Building elements. Strings only ever become text nodes, never HTML.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} [className]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {() => void} onClick
 * @param {(Node | string)[]} children
 */
export function button(className, onClick, ...children) {
  const made = element('button', className, ...children);
  made.type = 'button';
  made.onclick = onClick;
  return made;
}

/**
 * A link that leaves the demo's tab where it is.
 * @param {string} className
 * @param {string} url
 * @param {(Node | string)[]} children
 */
export function link(className, url, ...children) {
  const made = element('a', className, ...children);
  if (/^https?:\/\//i.test(url)) made.href = url;
  made.target = '_blank';
  made.rel = 'noreferrer';
  return made;
}

/**
 * Finds an element of index.html.
 * @param {string} id
 */
export const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Like replaceChildren, but a child that stays is never detached, so it keeps
 * its focus and a tap that has begun on it.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function setChildren(parent, children) {
  const wanted = new Set(children);
  for (const old of [...parent.children]) {
    if (!wanted.has(old)) old.remove();
  }
  children.forEach((child, i) => {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  });
}

/**
 * Opens a dialog that any click closes, inside it or out.
 * @param {string} id
 * @param {Node[]} children
 */
export function openDialog(id, ...children) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  dialog.replaceChildren(...children);
  dialog.onclick = () => dialog.close();
  dialog.showModal();
  return dialog;
}
