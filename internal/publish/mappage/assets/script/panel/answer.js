import { el } from '../dom.js';
import { everyoneIn } from '../model/shown.js';
import { changed } from '../model/view.js';
import { count } from '../model/words.js';
import { rowItem } from './chain.js';
import { figures, note, partyItem, section } from './parts.js';

/** @import { Answer, Shown } from '../model/shown.js' */
/** @import { Row } from '../model/walk.js' */

/**
 * The answer in a sentence. It says "no service" only if there is no maybe, and the filters hide none.
 * @param {Answer} answer
 */
export function verdictOf(answer) {
  const sure = answer.affected.length;
  const unsure = everyoneIn(answer).length - sure;
  if (sure) return `A change can break ${count(sure, 'service')}${unsure ? `, and maybe ${unsure.toLocaleString('en')} more` : ''}.`;
  if (unsure) return `A change may break ${count(unsure, 'service')}. Check ${unsure === 1 ? 'it' : 'them'} by hand.`;
  if (everyoneIn(answer.whole).length) return 'The filters hide all who use it.';
  const outside = answer.start.gateways ? ' A gateway forwards to it, so callers outside the estate may.' : '';
  return 'No service on the map is seen to use it.' + outside;
}

/** @param {Shown} shown @param {Answer} answer */
export function answerSummary({ estate, view }, answer) {
  const everyone = everyoneIn(answer);
  const direct = answer.affected.filter(row => row.best.depth === 1).length;
  const clients = everyone.filter(service => estate.shipOf(service) === 'client').length;
  const hidden = everyoneIn(answer.whole).length - everyone.length;
  return [
    el('p', { id: 'verdict' }, verdictOf(answer)),
    everyone.length > 0 && figures([
      [direct, 'directly', 'direct'], [answer.affected.length - direct, 'via others', 'indirect'], [answer.maybe.length, 'maybe'],
      [clients, clients === 1 ? 'client app' : 'client apps', 'clients'],
    ]),
    hidden > 0 && el('p', { className: 'note', id: 'hidden' },
      `The filters hide ${count(hidden, 'service')}. `, el('a', { href: changed(view, { hide: [] }) }, 'Show all')),
    (answer.start.notes ?? []).map(at => note(estate.content.texts[at], 'caveat')),
  ];
}

/** @param {Shown} shown @param {Answer} answer */
export function answerLists(shown, { affected, maybe, start }) {
  const render = (/** @type {Row} */ row) => rowItem(shown, row);
  const party = (/** @type {Party} */ of) => partyItem(shown, of);
  const doubt = 'A line on the way could not be read in full, or it is not known what leads to it.';
  return [
    section({ id: 'direct', title: 'Uses it directly' }, affected.filter(row => row.best.depth === 1), render),
    section({ id: 'indirect', title: 'Hit through others', first: 4 }, affected.filter(row => row.best.depth > 1), render),
    section({ id: 'maybe', title: 'Maybe', about: doubt, first: 4 }, maybe, render),
    section({ id: 'gateways', title: 'Gateways that forward to it' }, start.gateways ?? [], party),
    section({ id: 'senders', title: 'Sends it messages' }, start.senders ?? [], party),
  ];
}
