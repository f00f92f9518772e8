/**
 * All that the page shows, as the address holds it. What is not set is empty.
 * @typedef {object} View
 * @property {string} service
 * @property {string} method
 * @property {string} path
 * @property {string} topic
 * @property {string} store
 * @property {string} table
 * @property {string} owner The table's.
 * @property {string} from One end of the chosen line.
 * @property {string} to
 * @property {string} by The grouping.
 * @property {string[]} in The groups that are open, outermost first.
 * @property {string[]} hide Kinds of connection and rungs.
 * @property {string} tab "table", or "details", which only a narrow screen has.
 * @property {string} sort A column, after "-" if descending.
 * @property {string} theme
 */

/** @param {string} hash @returns {View} */
export function viewOf(hash) {
  const given = new URLSearchParams(hash.slice(1));
  const one = (/** @type {string} */ key) => given.get(key) ?? '';
  return {
    service: one('service'), method: one('method'), path: one('path'), topic: one('topic'), store: one('store'),
    table: one('table'), owner: one('owner'), from: one('from'), to: one('to'),
    by: one('by'), in: given.getAll('in'), hide: given.getAll('hide'),
    tab: one('tab'), sort: one('sort'), theme: one('theme'),
  };
}

/**
 * The address of a view with some changes.
 * @param {View} view
 * @param {Partial<View>} changes
 */
export function changed(view, changes) {
  const pairs = Object.entries({ ...view, ...changes }).flatMap(([key, value]) => [value].flat().map(item => [key, item]));
  return '#' + new URLSearchParams(pairs.filter(([, value]) => value)).toString().replaceAll('%2F', '/');
}

/**
 * The address of something else, seen in the same way.
 * @param {View} view
 * @param {Partial<View>} selection
 */
export function selecting({ by, hide, tab, theme }, selection) {
  return changed(viewOf(''), { by, hide, tab, theme, ...selection });
}

/**
 * Says whether the filters let a use through.
 * @param {View} view
 * @param {{via: string, rung?: string}} use
 */
export function passes({ hide }, { via, rung = '' }) {
  return !hide.includes(via) && !hide.includes(rung);
}
