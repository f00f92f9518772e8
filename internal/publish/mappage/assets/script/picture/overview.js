import { distinct, groupBy } from '../model/lists.js';
import { selecting } from '../model/view.js';
import { count } from '../model/words.js';
import { Scene, weightOf } from './scene.js';

/** @import { Group } from '../model/groups.js' */
/** @import { Shown } from '../model/shown.js' */
/** @import { Box, Line } from './scene.js' */

const MOST_NEIGHBOURS = 4;
const MOST_STORES = 12;
// Among this many boxes or fewer, a group has room to name some of its members.
const FEW_BOXES = 10;
const MOST_NAMED = 3;

/**
 * Draws what the open group holds, with its closest neighbours and the stores that they share.
 * @param {Shown} shown
 * @param {boolean} [isPlain] leaves out neighbours, the members of groups, and more of the lines between groups
 */
export function overviewScene(shown, isPlain = false) {
  const { estate, view, group, edges } = shown;
  const scene = new Scene(shown);
  const shared = estate.sharedStores(view).map(store => ({ store, users: estate.usersOf(view, store) }));
  const boxOf = boxesOf(scene, shared.filter(({ store }) => estate.viaOf(store) === 'database').map(({ users }) => users));
  const isInside = (/** @type {Box | undefined} */ box) => box !== undefined && box.role !== 'outside';
  for (const edge of edges) {
    const [from, to] = [boxOf.get(edge.from), boxOf.get(edge.to)];
    if (from && to && from !== to && (isInside(from) || isInside(to))) scene.line(from, to, edge.via).edges.push(edge);
  }
  const spanning = shared
    .filter(({ users }) => users.some(user => isInside(boxOf.get(user))) && distinct(users.map(user => boxOf.get(user))).length > 1)
    .sort((a, b) => b.users.length - a.users.length);
  for (const { store } of spanning.slice(0, MOST_STORES)) {
    for (const user of store.users) {
      const from = boxOf.get(user.service);
      if (from) scene.line(from, scene.store(store), estate.viaOf(store)).parties.push(user);
    }
  }
  if (spanning.length > MOST_STORES) scene.captions.push(`Not drawn: ${count(spanning.length - MOST_STORES, 'shared store')}.`);
  joinMutualLines(scene);
  keepClosestNeighbours(scene, isPlain ? 0 : MOST_NEIGHBOURS);
  const { size } = scene.boxes;
  keepBusiestLines(scene, group.groups.length ? Math.max(12, Math.ceil((isPlain ? 1.2 : 1.5) * size)) : Math.max(40, 2 * size));
  if (isPlain) scene.boxes.forEach(box => delete box.members);
  else scene.plainer = () => overviewScene(shown, true);
  return scene;
}

/**
 * Gives every service the box that stands for it: its own, or that of the outermost closed group that holds it.
 * @param {Scene} scene
 * @param {string[][]} sharers the users of each shared database
 */
function boxesOf(scene, sharers) {
  const { view, open, group, edges } = scene.shown;
  const ends = groupBy(edges.flatMap(edge => [edge.from, edge.to]), name => name);
  const busyness = (/** @type {string} */ name) => ends.get(name)?.length ?? 0;
  /** @type {Map<string, Box>} */
  const boxOf = new Map();
  /** @param {Box} box @param {string[]} members @param {Group} holder */
  const place = (box, members, holder) => {
    if (holder !== group) box.role = 'outside';
    for (const member of members) boxOf.set(member, box);
    return box;
  };
  for (const holder of open) {
    for (const { name, path, members } of holder.groups.filter(within => !open.includes(within))) {
      const [detail, href] = [count(members.length, 'service'), selecting(view, { in: path })];
      const box = scene.box({ id: 'group ' + path.join('/'), shape: 'group', label: name, detail, href });
      if (holder === group && group.groups.length + group.services.length <= FEW_BOXES) {
        box.members = members.filter(member => !name.endsWith(member)).sort((a, b) => busyness(b) - busyness(a)).slice(0, MOST_NAMED);
      }
      place(box, members, holder);
    }
    for (const name of holder.services) place(scene.service(name), [name], holder);
  }
  const within = sharers.filter(users => users.every(user => boxOf.get(user) === boxOf.get(users[0])));
  for (const [box, stores] of groupBy(within, users => boxOf.get(users[0]))) {
    if (box && box.role !== 'outside') box.warning = count(stores.length, 'shared store');
  }
  return boxOf;
}

/**
 * Groups mostly use each other, so one line stands for both ways. It runs the busier way.
 * @param {Scene} scene
 */
function joinMutualLines(scene) {
  for (const [key, line] of scene.lines) {
    const back = scene.between(line.to.id, line.from.id);
    if (!back || weightOf(back) < weightOf(line) || line.from.shape !== 'group' && line.to.shape !== 'group') continue;
    Object.assign(back, { isMutual: true, edges: [...back.edges, ...line.edges] });
    scene.lines.delete(key);
  }
}

/** @param {Scene} scene @param {number} most */
function keepClosestNeighbours(scene, most) {
  /** @type {Map<Box, number>} */
  const ties = new Map();
  for (const line of scene.lines.values()) {
    for (const box of [line.from, line.to].filter(end => end.role === 'outside')) {
      line.role = 'outside';
      ties.set(box, (ties.get(box) ?? 0) + weightOf(line));
    }
  }
  const kept = [...ties].sort((a, b) => b[1] - a[1]).slice(0, most).map(([box]) => box);
  for (const box of scene.boxes.values()) if (box.role === 'outside' && !kept.includes(box)) scene.boxes.delete(box.id);
  for (const [key, { from, to }] of scene.lines) if (!scene.boxes.has(from.id) || !scene.boxes.has(to.id)) scene.lines.delete(key);
  if (ties.size > kept.length) scene.captions.push(`Not drawn: ${count(ties.size - kept.length, 'neighbour')} outside this group.`);
}

/**
 * Leaves every box its busiest line, and a store all of its own.
 * @param {Scene} scene
 * @param {number} most
 */
function keepBusiestLines(scene, most) {
  const isInner = (/** @type {Line} */ line) => Number(line.role !== 'outside');
  const lines = [...scene.lines.values()].sort((a, b) => isInner(b) - isInner(a) || weightOf(b) - weightOf(a));
  /** @type {Set<Box>} */
  const joined = new Set();
  const kept = new Set(lines.filter(({ from, to }) => joined.size < joined.add(from).add(to).size || to.shape === 'store'));
  for (const line of lines) if (kept.size < most) kept.add(line);
  for (const [key, line] of scene.lines) if (!kept.has(line)) scene.lines.delete(key);
  if (kept.size < lines.length) scene.captions.push(`The busiest ${kept.size} of ${lines.length} lines are drawn.`);
}
