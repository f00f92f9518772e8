import { breakable, el, folded } from '../dom.js';
import { sourceLink } from '../model/links.js';
import { distinct } from '../model/lists.js';
import { selecting } from '../model/view.js';
import { count, SHIPS } from '../model/words.js';

/** @import { Child } from '../dom.js' */
/** @import { Shown } from '../model/shown.js' */
/** @import { View } from '../model/view.js' */

/**
 * A titled list, or nothing if it is empty.
 * @template Item
 * @param {{id: string, title: string, about?: Child, first?: number}} heading
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} render
 */
export function section({ id, title, about, first = 6 }, items, render) {
  return items.length > 0 && el('section', { id },
    el('h2', {}, title, el('span', {}, items.length.toLocaleString('en'))), about && quiet(about), folded(items, render, first));
}

/** @param {Child} eyebrow @param {Child} name */
export function masthead(eyebrow, name) {
  return [el('p', { className: 'eyebrow' }, eyebrow), el('h1', { tabIndex: -1 }, name)];
}

/** @param {{service: string, maybe?: boolean}[]} uses @param {string} ifNone */
export function whoUses(uses, ifNone) {
  const sure = distinct(uses.filter(use => !use.maybe).map(use => use.service));
  const unsure = distinct(uses.map(use => use.service)).length - sure.length;
  const who = [sure.length === 1 ? sure[0] : sure.length > 0 && count(sure.length, 'service'), unsure > 0 && `${unsure} maybe`];
  return el('span', { className: sure.length ? 'aside used' : 'aside' }, who.filter(Boolean).join(', ') || ifNone);
}

/** @param {Child} text */
export function quiet(text) {
  return el('p', { className: 'quiet' }, text);
}

/**
 * A warning, in which what stands between backticks is a query.
 * @param {string} text
 */
export function note(text, className = '') {
  const pieces = text.split(/`([^`]*)`/).map((piece, i) => (i % 2 ? el('code', {}, `estate q '${piece}'`) : piece));
  return el('p', { className: `note ${className}` }, pieces);
}

/** @param {[n: number, label: string, className?: string][]} all */
export function figures(all) {
  return el('div', { className: 'figures' },
    all.map(([n, label, className = '']) =>
      el('div', { className: n ? className : 'zero' }, el('b', {}, n.toLocaleString('en')), ' ', label)));
}

/** @param {string} text @param {string} [className] */
export function tag(text, className = '') {
  return el('span', { className: `tag ${className}` }, text);
}

/** @param {string} text */
export function code(text) {
  return el('code', {}, breakable(text));
}

/** @param {Child} heading @param {Child} aside @param {Child} body */
export function item(heading, aside, body) {
  return el('div', { className: 'item' },
    el('div', { className: 'heading' }, heading, aside && el('span', { className: 'aside' }, aside)), body);
}

/** @param {Shown} shown @param {Child} label @param {Child} aside @param {Partial<View>} selection */
export function choice({ view }, label, aside, selection) {
  return el('a', { className: 'choice', href: selecting(view, selection) },
    el('span', {}, label), el('span', { className: 'aside' }, aside));
}

/** @param {Shown} shown @param {string} service */
export function serviceLink({ view }, service) {
  return el('a', { className: 'name', href: selecting(view, { service }) }, service);
}

/**
 * A service's name, with what one who plans a change must know of it.
 * @param {Shown} shown
 * @param {string} name
 */
export function serviceHeading(shown, name) {
  const { ship = 'service', owners = [] } = shown.estate.services.get(name) ?? {};
  const kind = ship !== 'service' && ship in SHIPS && tag(SHIPS[ship][0], ship);
  return [serviceLink(shown, name), kind, owners.length > 0 && tag(owners[0])];
}

/**
 * A line of source, with the middle of a long path left out.
 * @param {Shown} shown
 * @param {Place} place
 */
export function evidenceLine({ estate }, place) {
  const found = estate.locate(place);
  const [href, at] = [sourceLink(estate.repos, found), found.file.lastIndexOf('/') + 1];
  const [folder, file] = [found.file.slice(0, at), found.file.slice(at) + (found.line ? ':' + found.line : '')];
  const properties = { className: 'evidence', title: folder + file };
  const text = [el('span', {}, folder), el('span', {}, file)];
  return href ? el('a', { ...properties, href, target: '_blank', rel: 'noreferrer' }, text) : el('span', properties, text);
}

/** @param {Shown} shown @param {Place[]} places */
export function evidenceLines(shown, places, first = 2) {
  return folded(distinct(places), place => evidenceLine(shown, place), first);
}

/** @param {Shown} shown @param {Party} party */
export function partyItem(shown, { service, detail, evidence }) {
  return item(serviceHeading(shown, service), detail && !shown.view.table ? `database ${detail}` : detail, evidenceLines(shown, evidence));
}
