import { disclosure, el, folded } from '../dom.js';
import { distinct, groupBy } from '../model/lists.js';
import { witnesses } from '../model/walk.js';
import { count, howFound, sentence } from '../model/words.js';
import { code, evidenceLines, item, quiet, serviceHeading, serviceLink } from './parts.js';

/** @import { Shown } from '../model/shown.js' */
/** @import { Hit, Row } from '../model/walk.js' */

/**
 * A service that is hit: the lines at which it is, and on request its entry points and the way to the change.
 * @param {Shown} shown
 * @param {Row} row
 */
export function rowItem(shown, row) {
  const { service, best, entries } = row;
  return item(serviceHeading(shown, service), howFound(best.hop), [
    hitLines(shown, witnesses(row)),
    entries.length > 0 && disclosure(`Reached from ${count(entries.length, 'entry point')}`, () => entryPoints(shown, row)),
    best.after && disclosure(`The way to the change, in ${best.depth} steps`, () => wayOf(shown, best)),
  ]);
}

/**
 * Lists hits by what they use.
 * @param {Shown} shown
 * @param {Hit[]} hits
 */
export function hitLines(shown, hits) {
  const alike = groupBy(hits.map(hit => hit.hop), hop => [hop.on, hop.call, hop.maybe].join(' '));
  return folded([...alike.values()], hops => el('div', { className: 'call' },
    useOf(shown, hops[0]), whyUnread(shown, hops[0]), evidenceLines(shown, hops.flatMap(hop => hop.evidence), 1)), 2);
}

/** @param {Shown} shown @param {Hop} hop */
function useOf(shown, { call, on, gateways = [], envs = [] }) {
  const isOther = on !== shown.view.service && on !== shown.view.store && shown.estate.services.has(on);
  return el('div', {},
    call && code(call), isOther && [call ? ' of ' : 'Uses ', serviceLink(shown, on)],
    el('span', { className: 'quiet' },
      gateways.length > 0 && ` through ${gateways.join(', ')}`, envs.length > 0 && ` in ${envs.join(', ')}`));
}

/** @param {Shown} shown @param {Hop} hop */
function whyUnread({ estate }, { maybe, user, evidence }) {
  const gap = maybe && estate.loose.get(user)?.find(end => end.evidence[0] === evidence[0]);
  return gap && quiet(sentence(estate.content.texts[gap.why]));
}

/** @param {Shown} shown @param {Row} row */
function entryPoints(shown, { hits }) {
  const { entries, points } = shown.estate.content;
  const byPoint = groupBy(distinct(hits.map(hit => hit.hop.entries)).flatMap(at => entries[at]), entry => entry.point);
  return [
    quiet('An entry point is a route, subscription, job or screen. The lines under it lead to the call.'),
    folded([...byPoint.values()], ways => {
      const { point, guess, chain } = ways.find(way => !way.guess) ?? ways[0];
      return el('div', { className: 'call' },
        code(points[point].label ?? ''), guess && el('span', { className: 'quiet' }, ' (a guess, by name)'),
        evidenceLines(shown, chain, 3));
    }, 5),
  ];
}

/**
 * The chain from endpoint to endpoint.
 * @param {Shown} shown
 * @param {Hit} last
 */
function wayOf(shown, last) {
  const { entries, points } = shown.estate.content;
  const steps = [el('li', {}, serviceLink(shown, last.hop.user), hitLines(shown, [last]))];
  for (let { after, hop } = last; after; { after, hop } = after.hit) {
    const { hit, point } = after;
    const chain = entries[hit.hop.entries].find(entry => entry.point === point)?.chain ?? [];
    const label = points[point].label;
    steps.push(el('li', {},
      serviceLink(shown, hit.hop.user), ' ',
      label ? code(label) : el('span', { className: 'quiet' }, 'from an entry point that is not known'),
      evidenceLines(shown, [...hop.published ?? [], ...chain].filter(place => !hit.hop.evidence.includes(place)), 3),
      hitLines(shown, [hit])));
  }
  return el('ol', { className: 'way' }, steps);
}
