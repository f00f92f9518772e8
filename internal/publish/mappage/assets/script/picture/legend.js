import { el } from '../dom.js';
import { changed } from '../model/view.js';

/** @import { Scene } from './scene.js' */

const ROLES = [
  ['direct', 'uses it directly'], ['indirect', 'hit through others'], ['maybe', 'maybe'], ['outside', 'outside this group'],
];

/**
 * Explains only what the picture has.
 * @param {Scene} scene
 */
export function legendOf({ boxes, lines, captions, shown }) {
  const all = [...boxes.values(), ...lines.values()];
  const key = (/** @type {string} */ className, /** @type {string} */ text) =>
    el('span', { className: 'key' }, el('i', { className }), text);
  return [
    el('p', {},
      lines.size > 0 && key('arrow', 'points to what is used'),
      [...lines.values()].some(line => line.via === 'queue') && key('arrow via-queue', 'by messages'),
      ROLES.filter(([role]) => all.some(item => item.role === role)).map(([role, text]) => key(role, text)),
      [...boxes.values()].some(box => box.shape === 'group') && key('group', 'a group: open it')),
    captions.length > 0 && el('p', { id: 'caption' }, captions.join(' '), ' ',
      el('a', { href: changed(shown.view, { tab: 'table' }) }, 'See the table')),
  ];
}
