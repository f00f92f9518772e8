import { distinct } from './lists.js';
import { SHIPS } from './words.js';

/** @import { View } from './view.js' */

/**
 * @typedef {object} Findable
 * @property {string} label
 * @property {string} detail
 * @property {Partial<View>} selection
 * @property {string[]} names What it is called, in lower case.
 * @property {string} text All that it can be found by, in lower case.
 * @property {string[]} [segments] Those of an endpoint's path.
 */

/**
 * Lists services first, then topics, stores, tables and endpoints, which is their order among equal matches.
 * @param {Content} content
 */
export function findables({ services, topics, stores, tables }) {
  /** @param {string} label @param {string} detail @param {Partial<View>} selection @param {string[]} names @param {string[]} [more] */
  const findable = (label, detail, selection, names, more = []) => ({
    label, detail, selection, names: names.map(name => name.toLowerCase()),
    text: [label, detail, ...names, ...more].join(' ').toLowerCase(),
  });
  /** @type {Findable[]} */
  const all = [
    ...services.map(({ name, ship, owners = [], aliases = [], stack }) =>
      findable(name, [SHIPS[ship]?.[0], ...owners].filter(Boolean).join(' · '), { service: name }, [name, ...aliases], [stack])),
    ...topics.map(({ name }) => findable(name, 'topic', { topic: name }, [name])),
    ...stores.map(({ name, kind, users }) => {
      const databases = distinct(users.flatMap(user => user.detail ?? []));
      return findable(name, [kind, ...databases].join(' · '), { store: name }, [name, ...databases]);
    }),
    ...tables.map(({ name, owner }) => findable(name, owner ? `table of ${owner}` : 'table', { table: name, owner }, [name])),
    ...services.flatMap(({ name, endpoints }) => endpoints.map(({ method, path }) => ({
      ...findable(`${method} ${path}`, name, { service: name, method, path }, [path, `${method} ${path}`]), segments: segmentsOf(path),
    }))),
  ];
  return all;
}

/**
 * Finds what has every word, in any order. A path or address may have values for its parameters.
 * @param {Findable[]} all
 * @param {string} typed
 */
export function search(all, typed) {
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean).map(word => word.replace(/^https?:\/\/[^/]+(?=\/)/, ''));
  const phrase = words.join(' ');
  const paths = new Map(words.filter(word => word.startsWith('/')).map(word => [word, segmentsOf(word.replace(/[?#].*/, ''))]));
  /** @type {{item: Findable, rank: number}[]} */
  const found = [];
  for (const item of words.length ? all : []) {
    const { segments, names, text } = item;
    const answers = (/** @type {string} */ word) => segments && paths.has(word) && routeAnswers(segments, paths.get(word) ?? []);
    if (!words.every(word => text.includes(word) || answers(word))) continue;
    const routed = segments && words.some(answers);
    // A store is often named after its service, so a service that has the words in its name comes before it.
    const rank = item.selection.service && !segments && names.some(name => name.includes(phrase)) ? (names.includes(phrase) ? 0 : 1)
      : names.includes(phrase) ? 2
      : routed && !segments.some(isCatchAll) ? 3 + segments.filter(segment => segment.includes('{')).length / 100
      : words.every(word => item.label.toLowerCase().includes(word)) ? 4
      : routed ? 6 - segments.length / 100 : 5;
    found.push({ item, rank });
  }
  return found.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}

/** @param {string} path */
function segmentsOf(path) {
  return path.toLowerCase().split('/').filter(Boolean);
}

/** @param {string} segment */
function isCatchAll(segment) {
  return segment.endsWith('...}');
}

/** @param {string[]} route @param {string[]} path */
function routeAnswers(route, path) {
  const fixed = isCatchAll(route.at(-1) ?? '') ? route.slice(0, -1) : route;
  return (fixed === route ? path.length === route.length : path.length >= fixed.length) && fixed.every((segment, i) => {
    const pieces = segment.split(/\{[^}]*\}/);
    return pieces.length === 1 ? segment === path[i] : path[i].startsWith(pieces[0]) && path[i].endsWith(pieces[pieces.length - 1]);
  });
}
