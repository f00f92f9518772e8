import { breakable, disclosure, el, folded } from '../dom.js';
import { distinct, groupBy } from '../model/lists.js';
import { count } from '../model/words.js';
import { choice, code, evidenceLines, item, masthead, note, partyItem, quiet, section, serviceHeading, whoUses } from './parts.js';

/** @import { Shown } from '../model/shown.js' */

/**
 * Those who use a table that another defines.
 * @param {Table} table
 */
export function guestsOf({ owner, users }) {
  return users.filter(user => owner && user.service !== owner && !user.maybe);
}

/**
 * Lists tables, the shared ones first.
 * @param {Shown} shown
 * @param {{title: string, about?: string}} heading
 * @param {Table[]} tables
 */
export function tableSection(shown, heading, tables) {
  return section({ id: 'tables', first: 5, ...heading }, [...tables].sort((a, b) => guestsOf(b).length - guestsOf(a).length), table => {
    const guests = guestsOf(table).length;
    const aside = [table.owner !== shown.view.service && table.owner, guests > 0 && `shared with ${guests}`].filter(Boolean).join(', ');
    return choice(shown, code(table.name), aside, { table: table.name, owner: table.owner });
  });
}

/** @param {Shown} shown @param {Table} table */
export function tablePanel(shown, table) {
  const { name, owner, users, columns, stores = [] } = table;
  const guests = guestsOf(table).length;
  const definer = shown.estate.services.has(owner) ? serviceHeading(shown, owner) : owner;
  return [
    masthead(owner ? ['Table defined by ', definer] : 'Table that nothing on the map defines', code(name)),
    evidenceLines(shown, table.evidence),
    guests > 0 && note(`A change to it can break ${count(guests, 'other service')}, with no call between them.`),
    section({ id: 'direct', title: 'Used by' }, users.filter(user => !user.maybe), user => partyItem(shown, user)),
    section({ id: 'maybe', title: 'Maybe', about: 'They name such a table, perhaps in another database.' },
      users.filter(user => user.maybe), user => partyItem(shown, user)),
    !users.length && quiet('No query or model on the map is seen to name it.'),
    el('section', { className: 'fields' },
      el('h2', {}, 'Columns'),
      folded(columns, column => columnItem(shown, column), 20),
      table.open && quiet('There may be more than could be read.')),
    section({ id: 'stores', title: stores.length > 1 ? 'In one of these stores' : 'In the store' }, stores,
      store => choice(shown, breakable(store), shown.estate.stores.get(store)?.kind, { store })),
  ];
}

/** @param {Shown} shown @param {TableColumn} column */
function columnItem(shown, { name, required, evidence, users = [] }) {
  const sure = distinct(users.filter(user => !user.maybe).map(user => user.service));
  const summary = [el('span', {}, code(name), el('span', { className: 'quiet' }, required && ' required')), whoUses(users, 'no use seen')];
  return disclosure(summary, () => [
    evidenceLines(shown, evidence),
    [...groupBy(users, user => user.service)].map(([service, own]) =>
      item(serviceHeading(shown, service), !sure.includes(service) && 'maybe', evidenceLines(shown, own.flatMap(user => user.evidence)))),
  ]);
}
