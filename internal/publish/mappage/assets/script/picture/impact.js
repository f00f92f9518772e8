import { distinct } from '../model/lists.js';
import { everyoneIn } from '../model/shown.js';
import { selecting } from '../model/view.js';
import { witnesses } from '../model/walk.js';
import { count } from '../model/words.js';
import { Scene } from './scene.js';

/** @import { Answer, Shown } from '../model/shown.js' */
/** @import { Hit, Row } from '../model/walk.js' */
/** @import { Box } from './scene.js' */

// How many services are drawn at one depth and in all, and how many that the subject uses.
const MOST_AT_A_DEPTH = 11;
const MOST_HIT = 20;
const MOST_USED = 6;
const LONGEST_ENTRY = 26;

/**
 * Draws the subject, those who are hit on the ways by which they are, and what a service uses.
 * @param {Shown} shown
 * @param {Answer} answer
 */
export function impactScene(shown, answer) {
  const scene = new Scene(shown);
  const target = Object.assign(subjectBox(scene), { role: 'target' });
  const drawn = drawHit(scene, target, answer);
  for (const { service, evidence } of (answer.start.gateways ?? []).slice(0, MOST_USED)) {
    const gateway = scene.service(service);
    if (gateway.role || !shown.edges.some(edge => edge.from === service && edge.to === shown.view.service)) continue;
    Object.assign(gateway, { role: 'passed', detail: 'forwards to it' });
    Object.assign(scene.line(gateway, target, 'rest'), { role: 'passed', parties: [{ service, evidence }] });
  }
  const everyone = everyoneIn(answer).length;
  if (drawn.size < everyone) scene.captions.push(`The nearest ${drawn.size} of ${count(everyone, 'service')} are drawn.`);
  drawUsed(scene, target);
  scene.plainer = () => {
    const plain = impactScene(shown, answer);
    for (const box of plain.boxes.values()) if (box.role !== 'target' && box.shape === 'service') box.detail = '';
    return Object.assign(plain, { plainer: undefined });
  };
  return scene;
}

/** @param {Scene} scene */
function subjectBox(scene) {
  const { subject, view } = scene.shown;
  if (subject.kind === 'store') return scene.store(subject.thing);
  if (subject.kind === 'topic') {
    const topic = subject.title;
    return scene.box({ id: 'topic ' + topic, shape: 'topic', label: topic, detail: 'topic', href: selecting(view, { topic }) });
  }
  return Object.assign(scene.service(view.service), subject.kind === 'endpoint' && { detail: subject.title });
}

/**
 * Draws a service only if the one through which it is hit is drawn.
 * @param {Scene} scene
 * @param {Box} target
 * @param {Answer} answer
 */
function drawHit(scene, target, { affected, maybe }) {
  const isClient = (/** @type {Row} */ row) => Number(scene.shown.estate.shipOf(row.service) === 'client');
  const ranked = (/** @type {Row[]} */ rows) => [...rows].sort((a, b) => a.best.depth - b.best.depth || isClient(b) - isClient(a));
  /** @type {Set<string>} */
  const drawn = new Set();
  /** @type {number[]} */
  const atDepth = [];
  for (const row of [...ranked(affected), ...ranked(maybe)]) {
    const { depth, inDoubt, hop } = row.best;
    const hasRoom = drawn.has(row.service) || drawn.size < MOST_HIT && (atDepth[depth] ?? 0) < MOST_AT_A_DEPTH;
    if (!hasRoom || depth > 1 && !scene.boxes.has(hop.on)) continue;
    const role = inDoubt ? 'maybe' : depth === 1 ? 'direct' : 'indirect';
    const box = scene.service(row.service);
    if (!drawn.has(row.service) && box !== target) {
      const entries = row.entries.length > 1 || row.entries[0]?.length > LONGEST_ENTRY
        ? count(row.entries.length, 'entry point') : row.entries[0];
      Object.assign(box, { role, detail: box.detail && box.role !== 'passed' ? box.detail : entries ?? '' });
      atDepth[depth] = (atDepth[depth] ?? 0) + 1;
    }
    drawn.add(row.service);
    for (const hit of witnesses(row)) drawWay(scene, hit, depth === 1 ? target : scene.service(hop.on), role);
  }
  return drawn;
}

/** @param {Scene} scene @param {Hit} hit @param {Box} end @param {string} role */
function drawWay(scene, hit, end, role) {
  const gateways = (hit.hop.gateways ?? []).map(name => scene.service(name));
  for (const gateway of gateways.filter(box => !box.role)) Object.assign(gateway, { role: 'passed', detail: 'passes it on' });
  const stops = distinct([scene.service(hit.hop.user), ...gateways, end]);
  stops.slice(1).forEach((to, i) => {
    const line = scene.line(stops[i], to, hit.hop.via);
    line.role ??= role;
    line.hits.push(hit);
  });
}

/** @param {Scene} scene @param {Box} target */
function drawUsed(scene, target) {
  const { estate, view, subject, edges } = scene.shown;
  /** @param {Box} box @param {string} via */
  const lineTo = (box, via) => {
    const line = scene.line(target, box, via);
    box.role ??= 'used';
    line.role ??= 'used';
    return line;
  };
  if (subject.kind === 'topic') {
    const { publishers = [] } = subject.thing;
    for (const party of publishers.slice(0, MOST_USED)) {
      lineTo(Object.assign(scene.service(party.service), { detail: 'publishes it' }), 'queue').parties.push(party);
    }
    if (publishers.length > MOST_USED) scene.captions.push(`Not drawn: ${count(publishers.length - MOST_USED, 'publisher')}.`);
  }
  if (subject.kind !== 'service') return;
  const own = edges.filter(edge => edge.from === subject.title && edge.to !== edge.from).sort((a, b) => b.calls.length - a.calls.length);
  const stores = estate.sharedStores(view).filter(store => store.users.some(user => user.service === subject.title));
  const used = distinct(own.map(edge => edge.to));
  for (const edge of own) if (used.indexOf(edge.to) < MOST_USED) lineTo(scene.service(edge.to), edge.via).edges.push(edge);
  for (const store of stores.slice(0, MOST_USED / 2)) {
    lineTo(scene.store(store), estate.viaOf(store)).parties.push(...store.users.filter(user => user.service === subject.title));
  }
  const undrawn = Math.max(0, used.length - MOST_USED) + Math.max(0, stores.length - MOST_USED / 2);
  if (undrawn > 0) scene.captions.push(`It uses ${undrawn} more, which the details list.`);
}
