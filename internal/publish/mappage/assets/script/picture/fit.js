import { groupBy } from '../model/lists.js';

/** @import { Size } from './layout.js' */
/** @import { Placed } from './routes.js' */

// The space between two ranks, where lines bend, and that between two boxes of one.
export const RANK_GAP = 52;
const LEAST_RANK_GAP = 36;
const MOST_RANK_GAP = 100;
export const BOX_GAP = 18;
const LANE_GAP = 8;

/**
 * Moves ranks, which lie side by side, apart or together to suit the room, and closes the spaces within them if they are too tall.
 * The order of things stays as it is.
 * @param {Placed[]} things boxes, and lanes, which have no size
 * @param {Size} size
 * @param {Size} room
 * @returns {Size}
 */
export function fitRanks(things, size, room) {
  const ranks = [...groupBy(things, thing => Math.round(thing.x))].sort(([a], [b]) => a - b);
  const spareIn = (/** @type {number} */ width) => (width - size.width) / (ranks.length - 1);
  const wanted = size.width > room.width ? spareIn(room.width) : Math.max(0, spareIn(0.85 * room.width));
  const stretch = Math.floor(Math.max(LEAST_RANK_GAP - RANK_GAP, Math.min(MOST_RANK_GAP - RANK_GAP, wanted)));
  const needed = ranks.map(([, rank]) => rank.sort((a, b) => a.y - b.y).reduce((sum, _, i) => sum + spaceBefore(rank, i), 0));
  const height = Math.max(Math.min(size.height, room.height), ...ranks.map(([, rank], i) => needed[i] + rank[rank.length - 1].height / 2));
  for (const [at, [x, rank]] of ranks.entries()) {
    rank.forEach((thing, i) => {
      thing.x = x + at * stretch;
      thing.y = Math.max(thing.y * height / size.height, (rank[i - 1]?.y ?? 0) + spaceBefore(rank, i));
    });
    for (let i = rank.length - 1, lowest = height - rank[i].height / 2; i >= 0; i--) {
      rank[i].y = Math.min(rank[i].y, lowest);
      lowest = rank[i].y - spaceBefore(rank, i);
    }
  }
  return { width: size.width + stretch * (ranks.length - 1), height };
}

/**
 * The least distance from the centre of a thing to that of the one before it, or to the top.
 * @param {Placed[]} rank
 * @param {number} i
 */
function spaceBefore(rank, i) {
  const [before, thing] = [rank[i - 1], rank[i]];
  return before ? (before.height + thing.height) / 2 + (before.height && thing.height ? BOX_GAP : LANE_GAP) : thing.height / 2;
}
