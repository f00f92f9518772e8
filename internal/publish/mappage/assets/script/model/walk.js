// The walk of query/walk.go and the rows of query/impact.go, over the relation that Go computed. A test holds them equal.
import { compareNames, distinct, groupBy } from './lists.js';
import { RUNGS } from './words.js';

/** @import { Estate } from './estate.js' */

/**
 * A hop that a change reaches.
 * @typedef {object} Hit
 * @property {Hop} hop
 * @property {number} depth
 * @property {boolean} inDoubt
 * @property {{hit: Hit, point: number}} [after] The hit that led to the point which this one uses.
 */

/**
 * A service that is hit.
 * @typedef {object} Row
 * @property {string} service
 * @property {Hit} best Its surest hit at its least depth.
 * @property {Hit[]} hits
 * @property {string[]} entries Its entry points that are hit.
 */

/** @typedef {{hits: Hit[], affected: Row[], maybe: Row[]}} Impact */

/** @param {Estate} estate @param {Start} start @param {(hop: Hop) => boolean} follows @returns {Impact} */
export function impactOf(estate, start, follows) {
  const hits = walk(estate, start.hops ?? [], follows);
  /** @type {Impact} */
  const impact = { hits, affected: [], maybe: [] };
  const ofOthers = hits.filter(hit => hit.depth === 1 || !start.owners?.includes(hit.hop.user));
  for (const own of groupBy(ofOthers, hit => hit.hop.user).values()) {
    const sure = own.filter(hit => !hit.inDoubt);
    const unsure = own.filter(hit => hit.inDoubt);
    if (sure.length) impact.affected.push(rowOf(estate, sure));
    if (unsure.length && !unsure[0].hop.onlyForwards && (!sure.length || sure[0].depth > 1 && unsure[0].depth === 1)) {
      impact.maybe.push(rowOf(estate, unsure));
    }
  }
  for (const rows of [impact.affected, impact.maybe]) {
    rows.sort((a, b) => a.best.depth - b.best.depth || compareNames(a.service, b.service));
  }
  return impact;
}

/**
 * Gives the sure hits by depth, then those in doubt.
 * @param {Estate} estate
 * @param {number[]} direct
 * @param {(hop: Hop) => boolean} follows
 */
function walk(estate, direct, follows) {
  const { hops, points } = estate.content;
  /** @type {{sure: Hit[], unsure: Hit[]}[]} */
  const levels = [];
  /** @param {number[]} users @param {number} depth @param {boolean} inDoubt @param {Hit['after']} [after] */
  const take = (users, depth, inDoubt, after) => {
    for (const hop of users.map(at => hops[at]).filter(follows)) {
      const hit = { hop, depth, inDoubt: inDoubt || Boolean(hop.maybe), after };
      (levels[depth - 1] ??= { sure: [], unsure: [] })[hit.inDoubt ? 'unsure' : 'sure'].push(hit);
    }
  };
  take(direct, 1, false);
  /** @type {Set<number>} */
  const met = new Set();
  for (const inDoubt of [false, true]) {
    for (const [level, { sure, unsure }] of levels.entries()) {
      for (const after of newPoints(estate, inDoubt ? [...sure, ...unsure] : sure, inDoubt, met)) {
        take(points[after.point].users ?? [], level + 2, inDoubt, after);
      }
    }
  }
  return [...levels.flatMap(level => level.sure), ...levels.flatMap(level => level.unsure)];
}

/**
 * The points that some hits surely lead to, or may, and that have not been met. A whole service stands for all of its points.
 * @param {Estate} estate
 * @param {Hit[]} hits
 * @param {boolean} inDoubt
 * @param {Set<number>} met
 */
function newPoints({ content, services }, hits, inDoubt, met) {
  const wholeOf = (/** @type {Hit} */ hit) => services.get(hit.hop.user)?.point ?? -1;
  const found = [];
  for (const hit of hits) {
    const entries = content.entries[hit.hop.entries];
    const reached = entries.filter(entry => inDoubt || !entry.guess).map(entry => entry.point);
    for (const point of inDoubt && !entries.length ? [wholeOf(hit)] : reached) {
      if (met.has(point) || met.has(wholeOf(hit))) continue;
      met.add(point);
      found.push({ hit, point });
    }
  }
  return found
    .filter(({ hit, point }) => point === wholeOf(hit) || !met.has(wholeOf(hit)))
    .sort((a, b) => compareNames(a.hit.hop.user, b.hit.hop.user));
}

/** @param {Estate} estate @param {Hit[]} hits @returns {Row} */
function rowOf({ content }, hits) {
  const rungs = [...Object.keys(RUNGS), undefined];
  const best = hits.reduce((a, b) => (b.depth === a.depth && rungs.indexOf(b.hop.rung) < rungs.indexOf(a.hop.rung) ? b : a));
  const entries = distinct(hits.map(hit => hit.hop.entries)).flatMap(at => content.entries[at]);
  return { service: best.hop.user, best, hits, entries: distinct(entries.map(entry => content.points[entry.point].label ?? '')).sort() };
}

/**
 * The hits that show how a row's service comes to be hit.
 * @param {Row} row
 */
export function witnesses({ best, hits }) {
  return hits.filter(hit => hit.depth === best.depth && hit.hop.on === best.hop.on);
}
