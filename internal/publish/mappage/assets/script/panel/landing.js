import { el } from '../dom.js';
import { landingOrder } from '../model/landing.js';
import { everyoneIn } from '../model/shown.js';
import { listed } from '../model/words.js';
import { quiet, serviceLink } from './parts.js';

/** @import { Step } from '../model/landing.js' */
/** @import { Answer, Shown } from '../model/shown.js' */

/** What stands before and after the names in a step. @type {Record<Step['phase'] | 'far', [string, string]>} */
const STEP_WORDS = {
  check: ['Check by hand what ', ' can reach: not every call there could be read.'],
  change: ['Change ', '.'],
  expand: ['Add the new shape to ', ', and keep the old one working.'],
  migrate: ['Migrate ', '.'],
  ship: ['Release ', ', and wait until the old versions are out of use.'],
  far: ['If the change shows through to ', ', release a new version, and wait until the old ones are out of use.'],
  contract: ['Only then remove the old shape from ', '.'],
};

/** @param {Shown} shown @param {Answer} answer */
export function landingSection(shown, { start, whole }) {
  if (!everyoneIn(whole).length) return undefined;
  const steps = landingOrder(shown.estate, start.owners ?? [], whole);
  return el('section', { id: 'landing' },
    el('h2', {}, 'Order to land a change'),
    shown.view.hide.length > 0 && quiet('This is for the whole change, whatever the filters hide.'),
    el('ol', { className: 'steps' }, steps.map(step => stepItem(shown, step, start))));
}

/** @param {Shown} shown @param {Step} step @param {Start} start */
function stepItem(shown, { phase, services, cycles = [], far }, { senders = [] }) {
  const [before, after] = STEP_WORDS[far ? 'far' : phase];
  /** @param {string} lead @param {string[]} names @param {string} end */
  const remark = (lead, names, end) => names.length > 0 && quiet([lead, listed(names), end]);
  const shipped = (/** @type {string} */ ship) => services.filter(name => phase === 'migrate' && shown.estate.shipOf(name) === ship);
  return el('li', { className: phase },
    before, services.length ? listed(services.map(name => serviceLink(shown, name))) : shown.subject.title, after,
    cycles.map(cycle => remark('', cycle, ' use each other: each must work with the old and the new version of the others.')),
    (phase === 'change' || phase === 'expand') && remark('Keep accepting the messages from ', senders.map(sender => sender.service), '.'),
    remark('Book a change window for ', shipped('legacy'), '.'),
    remark('A change to ', shipped('library'), ' is live only when its users rebuild.'));
}
