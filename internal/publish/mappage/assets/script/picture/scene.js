import { selecting } from '../model/view.js';
import { count, SHIPS } from '../model/words.js';

/** @import { Shown } from '../model/shown.js' */
/** @import { Hit } from '../model/walk.js' */

/**
 * @typedef {object} Box
 * @property {string} id A service's name, or another thing's after its kind and a space.
 * @property {'service' | 'client' | 'library' | 'store' | 'topic' | 'group'} shape
 * @property {string} label
 * @property {string} detail
 * @property {string} href
 * @property {string} [role] What colours it.
 * @property {string} [warning]
 * @property {string[]} [members] The busiest of a group.
 */

/**
 * All that one box has to do with another: the hits of a selection, or else edges and the users of a store.
 * @typedef {object} Line
 * @property {Box} from
 * @property {Box} to
 * @property {string} via
 * @property {string} [role]
 * @property {boolean} [isMutual]
 * @property {Hit[]} hits
 * @property {Edge[]} edges
 * @property {Party[]} parties
 */

/** @param {Line} line */
export function weightOf({ edges, parties }) {
  return edges.length + parties.length;
}

/** @param {Line} line */
export function titleOf({ from, to, role, isMutual }) {
  return isMutual ? `${from.label} and ${to.label} use each other` : `${from.label} ${role === 'maybe' ? 'may use' : 'uses'} ${to.label}`;
}

/** What to draw. */
export class Scene {
  /** @param {Shown} shown */
  constructor(shown) {
    this.shown = shown;
    /** @type {Map<string, Box>} */
    this.boxes = new Map();
    /** @type {Map<string, Line>} */
    this.lines = new Map();
    /** What is left out. @type {string[]} */
    this.captions = [];
    /** Makes a scene that needs less room. @type {(() => Scene) | undefined} */
    this.plainer = undefined;
  }

  /** @param {Box} box */
  box(box) {
    const known = this.boxes.get(box.id) ?? box;
    this.boxes.set(box.id, known);
    return known;
  }

  /** @param {string} name */
  service(name) {
    const ship = this.shown.estate.shipOf(name);
    const shape = ship === 'client' || ship === 'library' ? ship : 'service';
    const detail = ship === 'service' ? '' : SHIPS[ship]?.[0] ?? '';
    return this.box({ id: name, shape, label: name, detail, href: selecting(this.shown.view, { service: name }) });
  }

  /** @param {Store} store */
  store(store) {
    const { estate, view } = this.shown;
    const users = estate.usersOf(view, store).length;
    const isRisk = users > 1 && estate.viaOf(store) === 'database';
    return this.box({
      id: 'store ' + store.name, shape: 'store', label: store.name, href: selecting(view, { store: store.name }),
      detail: isRisk ? '' : store.kind, warning: isRisk ? `${store.kind}, shared by ${count(users, 'service')}` : undefined,
    });
  }

  /** @param {Box} from @param {Box} to @param {string} via */
  line(from, to, via) {
    const line = this.between(from.id, to.id) ?? { from, to, via, hits: [], edges: [], parties: [] };
    this.lines.set(JSON.stringify([from.id, to.id]), line);
    return line;
  }

  /** @param {string} from @param {string} to */
  between(from, to) {
    return this.lines.get(JSON.stringify([from, to]));
  }
}
