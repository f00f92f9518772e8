import { groupBy } from '../model/lists.js';

/** @import { Size, Spot } from './layout.js' */

/** @typedef {Size & Spot} Placed A box, by its centre. */

const PORT_GAP = 9;
const ARROW = 7;

/**
 * Routes lines through ranks that lie side by side. A line leaves and enters a box at a port of its own on the facing side,
 * runs straight through each rank, and bends only between two. A route is the ends of its straight stretches, in pairs.
 * @param {Placed[]} boxes
 * @param {{from: Placed, to: Placed, lanes: Spot[]}[]} lines lanes are where the library passes a line through a rank
 * @returns {Spot[][]}
 */
export function routesOf(boxes, lines) {
  const ranks = groupBy(boxes, box => Math.round(box.x));
  const reach = (/** @type {Spot} */ { x }) => Math.max(0, ...(ranks.get(Math.round(x)) ?? []).map(box => box.width / 2));
  const ports = lines.map(({ from, to, lanes }) => [
    { box: from, side: Math.sign(to.x - from.x), towards: lanes[0] ?? to, y: from.y },
    { box: to, side: Math.sign(from.x - to.x), towards: lanes.at(-1) ?? from, y: to.y },
  ]);
  for (const together of groupBy(ports.flat(), ({ box, side }) => `${box.x} ${box.y} ${side}`).values()) {
    const gap = Math.min(PORT_GAP, 0.7 * together[0].box.height / together.length);
    together.sort((a, b) => a.towards.y - b.towards.y).forEach((port, i) => { port.y += gap * (i - (together.length - 1) / 2); });
  }
  return ports.map(([start, end], i) => [
    { x: start.box.x + start.side * start.box.width / 2, y: start.y },
    { x: start.box.x + start.side * (reach(start.box) + ARROW), y: start.y },
    ...lines[i].lanes.flatMap(lane => [-1, 1].map(side => ({ x: lane.x + side * start.side * reach(lane), y: lane.y }))),
    { x: end.box.x + end.side * (reach(end.box) + ARROW), y: end.y },
    { x: end.box.x + end.side * end.box.width / 2, y: end.y },
  ]);
}
