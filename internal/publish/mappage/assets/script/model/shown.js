import { openGroups } from './groups.js';
import { distinct } from './lists.js';
import { passes } from './view.js';
import { impactOf } from './walk.js';

/** @import { Estate } from './estate.js' */
/** @import { Group } from './groups.js' */
/** @import { View } from './view.js' */
/** @import { Impact } from './walk.js' */

/**
 * What the address names.
 * @typedef {{kind: 'group' | 'unknown', title: string}
 *   | {kind: 'service', title: string, thing: Service}
 *   | {kind: 'endpoint', title: string, thing: Endpoint}
 *   | {kind: 'topic', title: string, thing: Topic}
 *   | {kind: 'store', title: string, thing: Store}
 *   | {kind: 'table', title: string, table: Table}} Subject
 */

/**
 * The answer for a thing: under the filters, and `whole`, without them.
 * @typedef {Impact & {start: Start, whole: Impact}} Answer
 */

/**
 * What the picture, the table and the panel are all made from.
 * @typedef {object} Shown
 * @property {Estate} estate
 * @property {View} view
 * @property {Subject} subject
 * @property {Group[]} open
 * @property {Group} group The innermost that is open.
 * @property {Edge[]} edges Those that the filters let through.
 * @property {Answer} [answer]
 */

/** @param {Estate} estate @param {View} view @returns {Shown} */
export function shownOf(estate, view) {
  const open = openGroups(estate.content, view);
  const group = open[open.length - 1];
  const subject = subjectOf(estate, view) ?? { kind: 'group', title: group.name };
  const shown = { estate, view, subject, open, group, edges: estate.edges(view) };
  if (!('thing' in subject)) return shown;
  const start = estate.content.starts[subject.thing.start];
  const whole = impactOf(estate, start, () => true);
  return { ...shown, answer: { ...(view.hide.length ? impactOf(estate, start, hop => passes(view, hop)) : whole), start, whole } };
}

/** @param {Estate} estate @param {View} view @returns {Subject | undefined} */
function subjectOf({ services, topics, stores, content }, view) {
  const service = services.get(view.service);
  if (view.table) {
    const table = content.tables.find(({ name, owner }) => name === view.table && owner === view.owner);
    return table ? { kind: 'table', title: table.name, table } : { kind: 'unknown', title: view.table };
  }
  if (view.store) {
    const thing = stores.get(view.store);
    return thing ? { kind: 'store', title: thing.name, thing } : { kind: 'unknown', title: view.store };
  }
  if (view.topic) {
    const thing = topics.get(view.topic);
    return thing ? { kind: 'topic', title: thing.name, thing } : { kind: 'unknown', title: view.topic };
  }
  if (service && view.path) {
    const thing = service.endpoints.find(({ method, path }) => method === view.method && path === view.path);
    const title = `${view.method} ${view.path}`.trim();
    return thing ? { kind: 'endpoint', title, thing } : { kind: 'unknown', title };
  }
  if (service) return { kind: 'service', title: service.name, thing: service };
  return view.service ? { kind: 'unknown', title: view.service } : undefined;
}

/**
 * All who are hit, or may be.
 * @param {Impact} impact
 */
export function everyoneIn({ affected, maybe }) {
  return distinct([...affected, ...maybe].map(row => row.service));
}
