/** @typedef {Node | string | number | false | undefined | Children} Child */
/** @typedef {Child[]} Children */

/**
 * Builds an element. A string child becomes a text node: nothing from the map is ever parsed as HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties
 * @param {Children} children
 * @returns {NoInfer<HTMLElementTagNameMap[Tag]>}
 */
export function el(tag, properties, ...children) {
  return add(Object.assign(document.createElement(tag), properties), children);
}

/**
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child} child
 */
export function add(parent, child) {
  if (Array.isArray(child)) child.forEach(item => add(parent, item));
  else if (child instanceof Node) parent.append(child);
  else if (child || child === 0) parent.append(visible(String(child)));
  return parent;
}

/** @param {Element} parent @param {Child} child */
export function fill(parent, child) {
  parent.replaceChildren();
  add(parent, child);
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Children} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return add(element, children);
}

/**
 * Spells out the characters that would hide text or reorder a line.
 * @param {string} text
 */
export function visible(text) {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, c => '\\u' + c.charCodeAt(0).toString(16).padStart(4, '0'));
}

/**
 * Lets a long name break after its slashes and dots.
 * @param {string} name
 */
export function breakable(name) {
  return name.split(/(?<=[^/][/._])/).map((piece, i) => [i > 0 && el('wbr', {}), piece]);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Renders the first items, and more on request. The focus then moves to the first of those.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} render
 * @param {number} first
 * @param {(button: HTMLElement) => HTMLElement} [wrap] makes the button fit among the items
 * @returns {HTMLElement[]}
 */
export function folded(items, render, first, wrap = button => button) {
  if (items.length <= first + 1) return items.map(item => render(item));
  const rest = items.slice(first);
  const unfold = () => {
    const shown = folded(rest, render, 200, wrap);
    more.replaceWith(...shown);
    if (shown[0].tabIndex < 0) shown[0].tabIndex = -1;
    shown[0].focus();
  };
  const more = wrap(el('button', { className: 'more', onclick: unfold }, `Show ${rest.length.toLocaleString('en')} more`));
  return [...items.slice(0, first).map(item => render(item)), more];
}

/**
 * Makes its content only when it is first opened.
 * @param {Child} summary
 * @param {() => Child} content
 */
export function disclosure(summary, content) {
  const details = el('details', {}, el('summary', {}, summary));
  details.addEventListener('toggle', () => add(details, el('div', { className: 'disclosed' }, content())), { once: true });
  return details;
}
