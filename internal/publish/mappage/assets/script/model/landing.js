// The steps of query/landing.go. A test holds them equal.
import { distinct, groupBy } from './lists.js';

/** @import { Estate } from './estate.js' */
/** @import { Impact, Row } from './walk.js' */

/**
 * @typedef {object} Step
 * @property {'check' | 'change' | 'expand' | 'migrate' | 'ship' | 'contract'} phase
 * @property {string[]} services
 * @property {string[][]} [cycles]
 * @property {boolean} [far] The services are client apps that use the change only through others.
 */

/** @param {Estate} estate @param {string[]} owners @param {Impact} impact @returns {Step[]} */
export function landingOrder(estate, owners, { hits, affected, maybe }) {
  const needs = groupBy(hits.map(hit => hit.hop).filter(hop => !hop.maybe), hop => hop.user);
  const needed = (/** @type {string} */ service) => distinct((needs.get(service) ?? []).map(hop => hop.on));
  const names = (/** @type {Row[]} */ rows) => distinct(rows.map(row => row.service)).sort();
  const isClient = (/** @type {string} */ service) => estate.shipOf(service) === 'client';
  const direct = names([...affected, ...maybe].filter(row => row.best.depth === 1));
  const clients = names([...affected, ...maybe]).filter(isClient);
  const ownCycles = components(distinct([...owners, ...direct]), needed).filter(c => c.length > 1 && c.some(name => owners.includes(name)));
  /** @type {Step[]} */
  const steps = [
    { phase: 'check', services: names(maybe.filter(row => row.best.depth === 1)) },
    { phase: clients.length ? 'expand' : 'change', services: owners, cycles: ownCycles },
    ...waves('migrate', direct.filter(service => !isClient(service)), needed),
    ...waves('ship', direct.filter(isClient), needed),
    { phase: 'ship', services: clients.filter(service => !direct.includes(service)), far: true },
  ];
  if (clients.length) steps.push({ phase: 'contract', services: owners });
  return steps.filter(step => step.services.length || step.services === owners);
}

/**
 * Puts each service after all of the given ones that it needs, and a cycle's members together.
 * @param {Step['phase']} phase
 * @param {string[]} services
 * @param {(service: string) => string[]} needed
 * @returns {Step[]}
 */
function waves(phase, services, needed) {
  /** @type {Map<string, number>} */
  const after = new Map();
  /** @type {string[][][]} */
  const all = [];
  for (const group of components(services, needed)) {
    const at = group.flatMap(needed).reduce((latest, service) => Math.max(latest, after.get(service) ?? 0), 0);
    for (const service of group) after.set(service, at + 1);
    (all[at] ??= []).push(group);
  }
  return all.map(groups => ({ phase, services: groups.flat().sort(), cycles: groups.filter(group => group.length > 1) }));
}

/**
 * The strongly connected components, each after those that it needs.
 * @param {string[]} services
 * @param {(service: string) => string[]} needed
 */
function components(services, needed) {
  const graph = new dagre.graphlib.Graph();
  const among = new Set(services);
  // The library keys plain objects by these names.
  for (const service of services) graph.setNode(' ' + service);
  for (const service of services) {
    for (const other of needed(service)) if (among.has(other)) graph.setEdge(' ' + service, ' ' + other);
  }
  return dagre.graphlib.alg.tarjan(graph).map(group => group.map(name => name.slice(1)).sort());
}
