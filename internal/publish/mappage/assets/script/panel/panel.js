import { breakable, el } from '../dom.js';
import { count, COVERAGES, SHIPS } from '../model/words.js';
import { answerLists, answerSummary } from './answer.js';
import { edgeItem, linePanel } from './connection.js';
import { fieldSections } from './fields.js';
import { groupPanel } from './group.js';
import { landingSection } from './landing.js';
import { looseSections } from './loose.js';
import { choice, code, evidenceLines, masthead, note, partyItem, quiet, section, serviceHeading, serviceLink, tag } from './parts.js';
import { tablePanel, tableSection } from './tables.js';

/** @import { Child } from '../dom.js' */
/** @import { Answer, Shown } from '../model/shown.js' */
/** @import { Line } from '../picture/scene.js' */

/**
 * Says in words, with evidence, what the picture shows.
 * @param {Shown} shown
 * @param {Line} [line] the chosen one
 * @returns {Child}
 */
export function panelOf(shown, line) {
  const { subject, answer } = shown;
  if (line) return linePanel(shown, line);
  if (answer && subject.kind === 'service') return servicePanel(shown, subject.thing, answer);
  if (answer && subject.kind === 'endpoint') return endpointPanel(shown, subject.thing, answer);
  if (answer && subject.kind === 'topic') return topicPanel(shown, subject.thing, answer);
  if (answer && subject.kind === 'store') return storePanel(shown, subject.thing, answer);
  if (subject.kind === 'table') return tablePanel(shown, subject.table);
  if (subject.kind === 'group') return groupPanel(shown);
  return [
    masthead('Not on this map', breakable(subject.title)),
    el('p', { id: 'verdict' }, 'This map has nothing of that name, so it cannot say who uses it.'),
    quiet('The link may be from an older map, or the code may not have been read. Try the search.'),
  ];
}

/** @param {Shown} shown @param {Service} service @param {Answer} answer */
function servicePanel(shown, service, answer) {
  const { estate, view, edges } = shown;
  const { name, stack, owners = [], summary, coverage, unseen = [] } = service;
  const [noun, cost] = SHIPS[service.ship] ?? SHIPS.service;
  const has = (/** @type {Party[]} */ parties = []) => parties.some(party => party.service === name);
  /** @template {{start: number}} Thing @param {Thing[]} things */
  const busiestFirst = things => things
    .map(thing => ({ thing, users: estate.usersOf(view, thing).length })).sort((a, b) => b.users - a.users)
    .map(({ thing, users }) => ({ ...thing, aside: users > 0 && count(users, 'user') }));
  const unsaid = unseen.filter(text => !answer.start.notes?.some(at => estate.content.texts[at].includes(text)));
  return [
    masthead(noun, breakable(name)),
    el('div', { className: 'tags' }, [stack, ...owners].filter(Boolean).map(text => tag(text))),
    summary && el('p', {}, summary),
    cost && quiet(cost),
    answerSummary(shown, answer),
    unsaid.length > 0 && note(`Its code was read ${COVERAGES[coverage] ?? 'in part'}: ${unsaid.join('; ')}.`),
    section({ id: 'endpoints', title: 'Endpoints', first: 5 }, busiestFirst(service.endpoints),
      ({ method, path, aside }) => choice(shown, code(`${method} ${path}`), aside, { service: name, method, path })),
    section({ id: 'topics', title: 'Publishes', first: 4 }, busiestFirst(estate.content.topics.filter(topic => has(topic.publishers))),
      topic => choice(shown, code(topic.name), topic.aside, { topic: topic.name })),
    answerLists(shown, answer),
    landingSection(shown, answer),
    section({ id: 'uses', title: 'It uses' }, edges.filter(edge => edge.from === name),
      edge => edgeItem(shown, edge, serviceHeading(shown, edge.to), 0)),
    section({ id: 'stores', title: 'Its stores and queues' }, busiestFirst(estate.content.stores.filter(store => has(store.users))),
      store => choice(shown, breakable(store.name), [store.kind, store.aside && `, ${store.aside}`], { store: store.name })),
    tableSection(shown, { title: 'Its tables' }, estate.content.tables.filter(table => table.owner === name || has(table.users))),
    looseSections(shown, estate.loose.get(name) ?? []),
  ];
}

/** @param {Shown} shown @param {Endpoint} endpoint @param {Answer} answer */
function endpointPanel(shown, endpoint, answer) {
  const { estate, view, subject } = shown;
  const unread = answer.hits.filter(hit => hit.depth === 1 && hit.hop.maybe).map(hit => hit.hop.evidence[0]);
  const bears = (/** @type {LooseEnd} */ end) =>
    (end.kind === 'serves' ? end.service === view.service : end.kind === 'calls' && unread.includes(end.evidence[0]));
  return [
    masthead(['Endpoint of ', serviceLink(shown, view.service)], code(subject.title)),
    evidenceLines(shown, endpoint.evidence),
    endpoint.deprecated && el('div', { className: 'note', id: 'deprecated' },
      endpoint.sunset ? `It is deprecated, and goes on ${endpoint.sunset}.` : 'It is deprecated.',
      evidenceLines(shown, endpoint.deprecated)),
    answerSummary(shown, answer),
    withJumps([
      ['Who is hit', answerLists(shown, answer)],
      ['Landing order', landingSection(shown, answer)],
      ['Fields', fieldSections(shown, answer.start.bodies ?? [])],
      ['Not read', looseSections(shown, estate.content.loose.filter(bears))],
    ]),
  ];
}

/**
 * Puts a button for each part that has content before the parts.
 * @param {[label: string, content: Child][]} all
 */
function withJumps(all) {
  const parts = all
    .map(([label, content]) => ({ label, part: el('div', { className: 'part', tabIndex: -1 }, content) }))
    .filter(({ part }) => part.hasChildNodes());
  const jumps = parts.map(({ label, part }) => el('button', {
    onclick: () => {
      part.focus({ preventScroll: true });
      part.scrollIntoView();
    },
  }, label));
  return [parts.length > 1 && el('nav', { id: 'jumps', ariaLabel: 'Parts of the details' }, jumps), parts.map(({ part }) => part)];
}

/** @param {Shown} shown @param {Topic} topic @param {Answer} answer */
function topicPanel(shown, topic, answer) {
  return [
    masthead('Topic', code(topic.name)),
    answerSummary(shown, answer),
    section({ id: 'publishers', title: 'Published by' }, topic.publishers ?? [], party => partyItem(shown, party)),
    answerLists(shown, answer),
    landingSection(shown, answer),
    fieldSections(shown, answer.start.bodies ?? []),
  ];
}

/** @param {Shown} shown @param {Store} store @param {Answer} answer */
function storePanel(shown, store, answer) {
  const sharers = new Set(store.users.map(user => user.service)).size;
  const isRisk = sharers > 1 && shown.estate.viaOf(store) === 'database';
  return [
    masthead(store.kind, breakable(store.name)),
    answerSummary(shown, answer),
    isRisk && note(`${count(sharers, 'service')} share it, so one can break another without a call between them.`),
    section({ id: 'sharers', title: sharers > 1 ? 'Shared by' : 'Used by' }, store.users, party => partyItem(shown, party)),
    tableSection(shown, { title: 'Tables', about: 'Those of its users. One that has two databases may keep some in the other.' },
      shown.estate.content.tables.filter(table => table.stores?.includes(store.name))),
    answerLists(shown, { ...answer, affected: answer.affected.filter(row => row.best.depth > 1) }),
    landingSection(shown, answer),
  ];
}
