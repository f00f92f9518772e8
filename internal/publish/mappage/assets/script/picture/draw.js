import { add, breakable, byId, el, fill, svg, visible } from '../dom.js';
import { changed } from '../model/view.js';
import { layOut } from './layout.js';
import { legendOf } from './legend.js';
import { titleOf, weightOf } from './scene.js';

/** @import { Route, Spot } from './layout.js' */
/** @import { Box, Line, Scene } from './scene.js' */

// Text in a box is 13 px, so at the least scale it is still 11. A picture that needs less scrolls.
const LEAST_SCALE = 0.85;
const MOST_SCALE = 1.3;
const MARGIN = 20;

/**
 * Draws a scene, or a plainer one if that is too large and there is one.
 * @param {Scene} scene
 * @returns {void}
 */
export function drawScene(scene) {
  const frame = byId('picture');
  fill(byId('legend'), legendOf(scene));
  const boxes = [...scene.boxes.values()];
  const lines = [...scene.lines.values()];
  const elements = boxes.map(boxElement);
  const sheet = el('div', { className: !lines.length ? 'sheet cards' : 'sheet' }, elements);
  const extent = el('div', { className: 'extent' }, sheet);
  fill(frame, extent);
  const sizes = elements.map(element => ({ width: element.offsetWidth, height: element.offsetHeight }));
  const room = { width: frame.offsetWidth - 2 * MARGIN, height: frame.offsetHeight - 2 * MARGIN };
  const ends = lines.map(line => /** @type {[number, number]} */ ([boxes.indexOf(line.from), boxes.indexOf(line.to)]));
  const roomAtLeastScale = { width: room.width / LEAST_SCALE, height: room.height / LEAST_SCALE };
  const { width, height, centres, routes } = layOut(sizes, ends, lines.length ? roomAtLeastScale : room);
  const plainer = (width > roomAtLeastScale.width + MARGIN || height > roomAtLeastScale.height + MARGIN) && scene.plainer?.();
  if (plainer) return drawScene(plainer);
  for (const [i, { x, y }] of centres) {
    Object.assign(elements[i].style, { left: `${x - sizes[i].width / 2}px`, top: `${y - sizes[i].height / 2}px` });
  }
  const strokes = lines.map((line, i) => lineElement(scene, line, /** @type {Route} */ (routes.get(i))));
  add(sheet, svg('svg', { width, height }, strokes));
  const scale = Math.max(LEAST_SCALE, Math.min(MOST_SCALE, room.width / width, room.height / height));
  sheet.style.transform = `scale(${scale})`;
  Object.assign(extent.style, { width: `${width * scale}px`, height: `${height * scale}px`, padding: `${MARGIN}px` });
  elements.forEach((element, box) => lightWith(element, strokes.filter((_, line) => ends[line].includes(box))));
  bringIntoView(frame, sheet.querySelector('.chosen') ?? sheet.querySelector('.target'));
}

/** @param {Box} box */
function boxElement({ shape, role = '', label, detail, warning, members = [], href }) {
  return el('a', { className: `box ${shape} ${role}${warning ? ' risk' : ''}`, href, draggable: false },
    el('b', {}, breakable(label)), detail && el('span', {}, breakable(detail)), warning && el('em', {}, warning),
    members.map(name => el('small', {}, name)));
}

/** @param {Scene} scene @param {Line} line @param {Route} route */
function lineElement({ shown: { view } }, line, route) {
  const { from, to, via, role = '' } = line;
  const chosen = view.from === from.id && view.to === to.id ? ' chosen' : '';
  const [first, last] = [route.spots[0], route.spots[route.spots.length - 1]];
  const d = pathOf(route);
  const title = visible(titleOf(line));
  const href = changed(view, { from: from.id, to: to.id, tab: 'details' });
  const head = (/** @type {Spot} */ tip, /** @type {Spot} */ tail) => {
    const turn = route.isDown ? 90 * Math.sign(tip.y - tail.y) : 90 - 90 * Math.sign(tip.x - tail.x);
    return svg('path', { class: 'head', d: 'M0 0L-8 -4L-8 4Z', transform: `translate(${tip.x} ${tip.y}) rotate(${turn})` });
  };
  return svg('a', { class: `line via-${via} ${role}${chosen}`, href, 'aria-label': title },
    svg('title', {}, title),
    svg('path', { class: 'reach', d }),
    svg('path', { class: 'stroke', d, 'stroke-width': Math.min(3, 1.3 + Math.log2(Math.max(1, weightOf(line))) / 3) }),
    head(last, first), line.isMutual && head(first, last));
}

/** @param {Route} route */
function pathOf({ spots, isDown }) {
  return spots.map(({ x, y }, i) => {
    if (i === 0 || i % 2) return `${i ? 'L' : 'M'}${x} ${y}`;
    const { x: fromX, y: fromY } = spots[i - 1];
    const [midX, midY] = [(fromX + x) / 2, (fromY + y) / 2];
    return isDown ? `C${fromX} ${midY} ${x} ${midY} ${x} ${y}` : `C${midX} ${fromY} ${midX} ${y} ${x} ${y}`;
  }).join('');
}

/** @param {HTMLElement} box @param {Element[]} lines */
function lightWith(box, lines) {
  for (const event of ['pointerenter', 'pointerleave', 'focus', 'blur']) {
    box.addEventListener(event, () => lines.forEach(line => line.classList.toggle('near', event === 'pointerenter' || event === 'focus')));
  }
}

/** @param {HTMLElement} frame @param {Element | null} element */
function bringIntoView(frame, element) {
  frame.scrollTo((frame.scrollWidth - frame.clientWidth) / 2, 0);
  if (!element) return;
  const [inner, outer] = [element.getBoundingClientRect(), frame.getBoundingClientRect()];
  frame.scrollBy((inner.left + inner.right - outer.left - outer.right) / 2, (inner.top + inner.bottom - outer.top - outer.bottom) / 2);
}

/**
 * Lets a mouse drag the picture, as a finger does.
 * @param {HTMLElement} frame
 */
export function panByDragging(frame) {
  frame.addEventListener('pointermove', ({ pointerType, buttons, movementX, movementY }) => {
    if (pointerType === 'mouse' && buttons === 1) frame.scrollBy(-movementX, -movementY);
  });
}
