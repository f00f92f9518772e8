import { byId, el, fill } from '../dom.js';
import { changed, selecting } from '../model/view.js';
import { capital, KINDS, RUNGS } from '../model/words.js';
import { verdictOf } from '../panel/answer.js';

/** @import { Shown } from '../model/shown.js' */

/** @type {Record<string, string>} */
const GROUPINGS = { traffic: 'What talks together', owner: 'Owner', repo: 'Repo' };

/**
 * Every control here has an id, by which it gets the focus back.
 * @param {Shown} shown
 */
export function showToolbar(shown) {
  const { view, answer } = shown;
  fill(byId('crumbs'), crumbsOf(shown));
  fill(byId('gist'), answer && verdictOf(answer));
  fill(byId('tabs'), [['picture', ''], ['table', 'table'], ['details', 'details']].map(([name, tab]) =>
    el('a', { id: 'tab-' + name, href: changed(view, { tab }), ariaCurrent: String(view.tab === tab) }, capital(name))));
  fill(byId('filter-count'), view.hide.length > 0 && `${view.hide.length} off`);
  fill(byId('filter-list'), [groupingChoices(shown), filterChoices(shown)]);
}

/** @param {Shown} shown */
function crumbsOf({ estate, view, open, subject }) {
  const crumbs = open.map(group => el('a', { href: selecting(view, { in: group.path }) }, group.name));
  const { service } = view;
  if (view.path && estate.services.has(service)) crumbs.push(el('a', { href: selecting(view, { service }) }, service));
  if (subject.kind !== 'group') crumbs.push(el('a', { href: changed(view, { from: '', to: '' }) }, subject.title));
  Object.assign(crumbs[crumbs.length - 1], { id: 'here', ariaCurrent: 'page' });
  return crumbs.map(crumb => el('li', {}, crumb));
}

/** @param {Shown} shown */
function groupingChoices({ estate: { content: { groupings } }, view }) {
  const chosen = groupings.find(({ by }) => by === view.by) ?? groupings[0];
  if (groupings.length < 2) return undefined;
  const radios = groupings.map(({ by }) => {
    const onchange = () => location.assign(selecting(view, { by: by === groupings[0].by ? '' : by }));
    const radio = el('input', { id: 'by-' + by, type: 'radio', name: 'by', checked: by === chosen.by, onchange });
    return el('label', {}, radio, GROUPINGS[by]);
  });
  return el('fieldset', {}, el('legend', {}, 'Group by'), radios);
}

/**
 * Offers only what the map has, or the address hides.
 * @param {Shown} shown
 */
function filterChoices({ estate: { content }, view }) {
  const present = new Set(view.hide);
  for (const { via, rung = '' } of content.hops) present.add(via).add(rung);
  for (const edge of content.edges) edge.calls.forEach(call => present.add(edge.via).add(call.rung));
  /** @param {string} name @param {string} label @param {string} [about] */
  const checkbox = (name, label, about) => {
    const checked = !view.hide.includes(name);
    const hide = checked ? [...view.hide, name] : view.hide.filter(other => other !== name);
    const onchange = () => location.assign(changed(view, { hide }));
    return present.has(name) && el('label', {},
      el('input', { id: 'show-' + name, type: 'checkbox', checked, onchange }), el('span', {}, label, about && el('small', {}, about)));
  };
  return [
    el('fieldset', {}, el('legend', {}, 'Kinds of connection'), Object.entries(KINDS).map(([name, label]) => checkbox(name, label))),
    el('fieldset', { className: 'stacked' }, el('legend', {}, 'How the target was found, surest first'),
      Object.entries(RUNGS).map(([name, [phrase, about]]) => checkbox(name, `${capital(phrase)} (${name})`, about))),
  ];
}
