import { breakable, byId, el, fill } from '../dom.js';
import { findables, search } from '../model/search.js';
import { selecting, viewOf } from '../model/view.js';
import { count } from '../model/words.js';

/** @import { Findable } from '../model/search.js' */

const PAGE_OF_RESULTS = 30;

export class SearchBox {
  input = /** @type {HTMLInputElement} */ (byId('search'));
  /** @type {Findable[] | undefined} */
  all;
  /** @type {Findable[]} */
  found = [];
  at = 0;
  most = PAGE_OF_RESULTS;

  /** @param {Content} content @param {() => void} onStay called if what is picked is already shown */
  constructor(content, onStay) {
    this.onStay = onStay;
    this.input.oninput = this.input.onfocus = () => {
      this.found = search(this.all ??= findables(content), this.input.value);
      this.most = PAGE_OF_RESULTS;
      this.show(0);
    };
    this.input.onblur = () => this.open(false);
    this.input.onkeydown = event => this.press(event);
    byId('found').onmousedown = event => event.preventDefault(); // Keeps the focus, so the list is still there for the click.
  }

  /** @param {number} at */
  show(at) {
    this.at = at;
    if (at >= this.most) this.most += PAGE_OF_RESULTS;
    const options = this.found.slice(0, this.most).map((item, i) => el('div',
      { id: `result-${i}`, className: 'choice', role: 'option', ariaSelected: String(i === at), onclick: () => this.pick(item) },
      el('span', {}, breakable(item.label)), el('span', { className: 'aside' }, item.detail)));
    fill(byId('results'), options);
    const more = el('button', { className: 'more', tabIndex: -1, onclick: () => this.show(this.most) }, 'Show more');
    const total = count(this.found.length, 'match', 'matches');
    fill(byId('tally'), !options.length ? 'Nothing on the map has that name.'
      : options.length < this.found.length ? [`The first ${options.length} of ${total}. `, more] : total);
    this.open(this.input.value.trim() !== '');
    this.input.setAttribute('aria-activedescendant', options[at]?.id ?? '');
    options[at]?.scrollIntoView({ block: 'nearest' });
  }

  /** @param {boolean} isOpen */
  open(isOpen) {
    byId('found').hidden = !isOpen;
    this.input.ariaExpanded = String(isOpen);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.key === 'ArrowDown') this.show(Math.max(0, Math.min(this.at + 1, this.found.length - 1)));
    else if (event.key === 'ArrowUp') this.show(Math.max(this.at - 1, 0));
    else if (event.key === 'Enter' && this.found.length) this.pick(this.found[this.at]);
    else if (event.key === 'Escape' && this.input.value) this.clear();
    else return;
    event.preventDefault();
  }

  clear() {
    this.input.value = '';
    this.found = [];
    this.open(false);
  }

  /** @param {Findable} item */
  pick({ selection }) {
    this.clear();
    const before = location.hash;
    location.hash = selecting(viewOf(before), selection);
    if (location.hash === before) this.onStay();
  }
}
