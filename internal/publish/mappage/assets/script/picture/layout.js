import { BOX_GAP, fitRanks, RANK_GAP } from './fit.js';
import { routesOf } from './routes.js';

/** @import { Placed } from './routes.js' */

/** @typedef {{x: number, y: number}} Spot */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {{spots: Spot[], isDown: boolean}} Route */
/** @typedef {Size & {centres: Map<number, Spot>, routes: Map<number, Route>}} Layout Keyed by the indexes of boxes and of lines. */

const GAP = 24;

/**
 * Lays out each connected part by itself, across or down as fits the room better, and packs the parts in rows.
 * @param {Size[]} sizes
 * @param {[number, number][]} ends
 * @param {Size} room
 * @returns {Layout}
 */
export function layOut(sizes, ends, room) {
  const whole = new dagre.graphlib.Graph();
  sizes.forEach((_, box) => whole.setNode(String(box)));
  for (const [from, to] of ends) whole.setEdge(String(from), String(to));
  const overflow = (/** @type {Size} */ size) => Math.max(1, size.width / room.width) * Math.max(1, size.height / room.height);
  const parts = dagre.graphlib.alg.components(whole).map(names => {
    const boxes = names.map(Number).sort((a, b) => a - b);
    if (boxes.length === 1) {
      const { width, height } = sizes[boxes[0]];
      return { width, height, centres: new Map([[boxes[0], { x: width / 2, y: height / 2 }]]), routes: new Map() };
    }
    const [across, down] = [false, true].map(isDown => layOutPart(boxes, sizes, ends, isDown, room));
    const fullness = (/** @type {Size} */ size) => overflow(size) + Math.max(0.9, size.width / room.width, size.height / room.height) / 10;
    return fullness(down) < fullness(across) ? down : across;
  });
  return packed(parts.sort((a, b) => b.centres.size - a.centres.size), room.width);
}

/**
 * A picture that runs down is laid out across, with its boxes turned, and then turned itself.
 * @param {number[]} boxes
 * @param {Size[]} sizes
 * @param {[number, number][]} ends
 * @param {boolean} isDown
 * @param {Size} room
 * @returns {Layout}
 */
function layOutPart(boxes, sizes, ends, isDown, room) {
  const turnedSize = (/** @type {Size} */ { width, height }) => (isDown ? { width: height, height: width } : { width, height });
  const turned = (/** @type {Spot} */ { x, y }) => (isDown ? { x: y, y: x } : { x, y });
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: 'LR', nodesep: BOX_GAP, edgesep: 10, ranksep: RANK_GAP });
  for (const box of boxes) graph.setNode(String(box), turnedSize(sizes[box]));
  const lines = [...ends.entries()].filter(([, [from]]) => graph.hasNode(String(from)));
  for (const [, [from, to]] of lines) graph.setEdge(String(from), String(to), {});
  dagre.layout(graph);
  /** @type {(box: number) => Placed} */
  const placed = box => graph.node(String(box));
  const ranks = new Set(boxes.map(box => Math.round(placed(box).x)));
  const ways = lines.map(([, [from, to]]) => {
    /** @type {Spot[]} */
    const spots = graph.edge(String(from), String(to)).points.slice(1, -1);
    const lanes = spots.filter(({ x }) => ranks.has(Math.round(x))).map(spot => ({ ...spot, width: 0, height: 0 }));
    return { from: placed(from), to: placed(to), lanes };
  });
  const size = fitRanks([...boxes.map(placed), ...ways.flatMap(way => way.lanes)], graph.graph(), turnedSize(room));
  const routes = routesOf(boxes.map(placed), ways);
  return {
    ...turnedSize(size),
    centres: new Map(boxes.map(box => [box, turned(placed(box))])),
    routes: new Map(lines.map(([line], i) => [line, { spots: routes[i].map(turned), isDown }])),
  };
}

/** @param {Layout[]} parts @param {number} roomWidth */
function packed(parts, roomWidth) {
  const widest = Math.max(roomWidth, ...parts.map(part => part.width));
  /** @type {(Size & {parts: Layout[]})[]} */
  const rows = [];
  for (const part of parts) {
    const row = rows.at(-1);
    if (!row || row.width + GAP + part.width > widest) rows.push({ width: part.width, height: part.height, parts: [part] });
    else Object.assign(row, { width: row.width + GAP + part.width, height: Math.max(row.height, part.height) }).parts.push(part);
  }
  /** @type {Layout} */
  const all = { width: Math.max(0, ...rows.map(row => row.width)), height: 0, centres: new Map(), routes: new Map() };
  for (const row of rows) {
    const top = all.height && all.height + GAP;
    let left = (all.width - row.width) / 2;
    for (const part of row.parts) {
      const moved = (/** @type {Spot} */ { x, y }) => ({ x: x + left, y: y + top + (row.height - part.height) / 2 });
      for (const [box, centre] of part.centres) all.centres.set(box, moved(centre));
      for (const [line, { spots, isDown }] of part.routes) all.routes.set(line, { spots: spots.map(moved), isDown });
      left += part.width + GAP;
    }
    all.height = top + row.height;
  }
  return all;
}
