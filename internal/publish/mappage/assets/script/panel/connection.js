import { disclosure, el, folded } from '../dom.js';
import { distinct, groupBy } from '../model/lists.js';
import { changed } from '../model/view.js';
import { count, howFound, RUNGS } from '../model/words.js';
import { titleOf } from '../picture/scene.js';
import { hitLines } from './chain.js';
import { code, evidenceLines, item, partyItem, quiet, section, serviceHeading, serviceLink } from './parts.js';

/** @import { Child } from '../dom.js' */
/** @import { Shown } from '../model/shown.js' */
/** @import { Line } from '../picture/scene.js' */

/**
 * The proof of one line of the picture.
 * @param {Shown} shown
 * @param {Line} line
 */
export function linePanel(shown, line) {
  const { hits, edges, parties } = line;
  const byUser = [...groupBy(hits, hit => hit.hop.user)];
  return [
    el('a', { className: 'eyebrow', href: changed(shown.view, { from: '', to: '' }) }, `← ${shown.subject.title}`),
    el('h1', { tabIndex: -1 }, titleOf(line)),
    section({ id: 'hits', title: 'On the way to the change' }, byUser,
      ([user, own]) => item(serviceHeading(shown, user), howFound(own[0].hop), hitLines(shown, own))),
    section({ id: 'edges', title: 'Connections' }, edges,
      edge => edgeItem(shown, edge, [serviceLink(shown, edge.from), '→', serviceLink(shown, edge.to)], edges.length > 1 ? 2 : 20)),
    section({ id: 'parties', title: 'Where it is named' }, parties, party => partyItem(shown, party)),
  ];
}

/** @param {Shown} shown @param {Edge} edge @param {Child} heading @param {number} first how many calls to show at once */
export function edgeItem(shown, { via, calls, envs }, heading, first) {
  const rung = Object.keys(RUNGS).find(name => calls.some(call => call.rung === name));
  const alike = [...groupBy(calls, call => [call.name, call.target, call.forward].join(' ')).values()];
  const list = (/** @type {number} */ most) => folded(alike, same => callLines(shown, same), most);
  return item(heading, howFound({ via, rung }), [
    envs && quiet(`Only in ${envs.join(', ')}.`),
    first ? list(first) : disclosure(count(distinct(calls.flatMap(call => call.evidence)).length, 'line'), () => list(8)),
  ]);
}

/** @param {Shown} shown @param {Call[]} calls */
function callLines(shown, calls) {
  const { texts } = shown.estate.content;
  const [{ name, target, forward, rung, rule, trail = [] }] = calls;
  return el('div', { className: 'call' },
    el('div', {}, forward && 'Forwards ', name && code(name), target && [' on to ', serviceLink(shown, target)]),
    evidenceLines(shown, calls.flatMap(call => call.evidence)),
    disclosure('Why it goes there', () => [
      quiet(texts[rule] || RUNGS[rung]?.[1]),
      trail.map(step => [quiet(texts[step.note]), evidenceLines(shown, step.evidence)]),
    ]));
}
