import { breakable } from '../dom.js';
import { distinct } from '../model/lists.js';
import { count, COVERAGES } from '../model/words.js';
import { looseSections } from './loose.js';
import { choice, figures, masthead, quiet, section } from './parts.js';
import { guestsOf, tableSection } from './tables.js';

/** @import { Shown } from '../model/shown.js' */

/**
 * The whole estate, or one group of it.
 * @param {Shown} shown
 */
export function groupPanel(shown) {
  const { estate, view, group, edges } = shown;
  const members = new Set(group.members);
  const services = estate.content.services.filter(service => members.has(service.name));
  const used = services.map(service => ({ name: service.name, users: estate.usersOf(view, service).length })).filter(s => s.users > 0);
  const stores = estate.sharedStores(view).filter(store => store.users.some(user => members.has(user.service)));
  const isDatabase = (/** @type {Store} */ store) => estate.viaOf(store) === 'database';
  const storeChoice = (/** @type {Store} */ store) => choice(shown, breakable(store.name),
    `${store.kind}, ${count(distinct(store.users.map(user => user.service)).length, 'user')}`, { store: store.name });
  const risk = 'Services that share a store can break each other without a call between them.';
  const blind = 'Their language or framework was read too poorly to be sure that the map has all of their connections.';
  return [
    masthead(group.path.length ? 'Group' : 'The whole estate', breakable(group.name)),
    quiet('Choose a service or search for an endpoint to see what a change to it can break, with the file and line of every claim.'),
    figures([
      [services.length, services.length === 1 ? 'service' : 'services'],
      [edges.filter(edge => members.has(edge.from) || members.has(edge.to)).length, 'connections'],
      [services.reduce((sum, service) => sum + service.endpoints.length, 0), 'endpoints'],
    ]),
    section({ id: 'most-used', title: 'Most depended on', first: 5 }, used.sort((a, b) => b.users - a.users),
      ({ name, users }) => choice(shown, name, count(users, 'user'), { service: name })),
    section({ id: 'shared', title: 'Shared databases and caches', about: risk, first: 4 }, stores.filter(isDatabase), storeChoice),
    tableSection(shown, { title: 'Shared tables' }, estate.content.tables.filter(table => guestsOf(table).length > 0 &&
      (members.has(table.owner) || table.users.some(user => members.has(user.service))))),
    section({ id: 'brokers', title: 'Shared queues and buckets', first: 3 }, stores.filter(store => !isDatabase(store)), storeChoice),
    section({ id: 'blind', title: 'Blind spots', about: blind, first: 3 },
      services.filter(s => s.coverage === 'weak' || s.coverage === 'none'),
      ({ name, coverage }) => choice(shown, name, `read ${COVERAGES[coverage]}`, { service: name })),
    looseSections(shown, estate.content.loose.filter(end => members.has(end.service))),
  ];
}
