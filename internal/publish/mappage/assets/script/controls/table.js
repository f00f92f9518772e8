import { breakable, el, folded } from '../dom.js';
import { distinct, groupBy } from '../model/lists.js';
import { changed } from '../model/view.js';
import { COVERAGES, howFound, SHIPS } from '../model/words.js';
import { quiet, serviceLink } from '../panel/parts.js';
import { verdictOf } from '../panel/answer.js';

/** @import { Answer, Shown } from '../model/shown.js' */

/** @typedef {{key: string, title: string, isNumber?: boolean}} Column */
/** @typedef {{service: string} & Record<string, string | number>} Cells By the keys of the columns. */

/** @type {Column[]} */
const SERVICE_COLUMNS = [
  { key: 'service', title: 'Service' }, { key: 'users', title: 'Used by', isNumber: true }, { key: 'uses', title: 'Uses', isNumber: true },
  { key: 'endpoints', title: 'Endpoints', isNumber: true }, { key: 'kind', title: 'Kind' }, { key: 'stack', title: 'Stack' },
  { key: 'owner', title: 'Owner' }, { key: 'read', title: 'Code was read' },
];

/** @type {Column[]} */
const HIT_COLUMNS = [
  { key: 'service', title: 'Service' }, { key: 'hit', title: 'Is hit' }, { key: 'steps', title: 'Steps', isNumber: true },
  { key: 'through', title: 'As it uses' }, { key: 'found', title: 'Found' }, { key: 'entries', title: 'Entry points', isNumber: true },
  { key: 'kind', title: 'Kind' }, { key: 'owner', title: 'Owner' },
];

/**
 * The services of the open group, or all that a change hits.
 * @param {Shown} shown
 */
export function tableOf(shown) {
  const { view, answer, subject } = shown;
  const [possible, rows] = answer ? [HIT_COLUMNS, hitCells(shown, answer)] : [SERVICE_COLUMNS, serviceCells(shown)];
  if (subject.kind === 'unknown' || !rows.length) return quiet(answer ? verdictOf(answer) : 'There is nothing to list.');
  const columns = possible.filter(({ key }) => rows.some(row => row[key] !== ''));
  const sign = view.sort.startsWith('-') ? -1 : 1;
  const sorted = columns.find(column => column.key === view.sort.replace(/^-/, ''));
  if (sorted) {
    const { key, isNumber } = sorted;
    const { compare } = new Intl.Collator('en', { numeric: true });
    rows.sort((a, b) => sign * (isNumber ? Number(a[key]) - Number(b[key]) : compare(String(a[key]), String(b[key]))));
  }
  const heading = (/** @type {Column} */ column) => {
    const descends = column === sorted ? sign > 0 : column.isNumber;
    const href = changed(view, { sort: (descends ? '-' : '') + column.key });
    const ariaSort = column === sorted ? (sign > 0 ? 'ascending' : 'descending') : null;
    return el('th', { scope: 'col', className: column.isNumber ? 'number' : '', ariaSort },
      el('a', { id: 'sort-' + column.key, href }, column.title));
  };
  const line = (/** @type {Cells} */ row) => el('tr', {}, columns.map(({ key, isNumber }) => (key === 'service'
    ? el('th', { scope: 'row' }, serviceLink(shown, row.service))
    : el('td', { className: isNumber ? 'number' : '' }, breakable(String(row[key]))))));
  const wrap = (/** @type {HTMLElement} */ button) => el('tr', {}, el('td', { colSpan: columns.length }, button));
  return el('table', {}, el('thead', {}, el('tr', {}, columns.map(heading))), el('tbody', {}, folded(rows, line, 300, wrap)));
}

/** @param {Shown} shown @param {string} name */
function commonCells({ estate }, name) {
  const { ship = '', owners = [] } = estate.services.get(name) ?? {};
  return { service: name, kind: SHIPS[ship]?.[0] ?? '', owner: owners.join(', ') };
}

/** @param {Shown} shown @returns {Cells[]} */
function serviceCells(shown) {
  const { estate, view, group, edges, subject } = shown;
  const members = new Set(subject.kind === 'table' ? subject.table.users.map(user => user.service) : group.members);
  const outbound = groupBy(edges, edge => edge.from);
  return estate.content.services.filter(service => members.has(service.name)).map(service => ({
    ...commonCells(shown, service.name), stack: service.stack, read: COVERAGES[service.coverage] ?? '', endpoints: service.endpoints.length,
    users: estate.usersOf(view, service).length, uses: distinct((outbound.get(service.name) ?? []).map(edge => edge.to)).length,
  }));
}

/** @param {Shown} shown @param {Answer} answer @returns {Cells[]} */
function hitCells(shown, { affected, maybe }) {
  return [...affected, ...maybe].map(({ service, entries, best: { depth, inDoubt, hop } }) => ({
    ...commonCells(shown, service), hit: inDoubt ? 'maybe' : depth === 1 ? 'directly' : 'through others',
    steps: depth, through: hop.on, found: howFound(hop), entries: entries.length,
  }));
}
