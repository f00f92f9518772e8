/** The kinds of connection. @type {Record<string, string>} */
export const KINDS = {
  rest: 'HTTP', grpc: 'gRPC', graphql: 'GraphQL', queue: 'Messages', database: 'Database', file: 'Files', unknown: 'Other',
};

/** The rungs, surest first: a phrase to stand beside a call, and what it means. @type {Record<string, [string, string]>} */
export const RUNGS = {
  declared: ['named outright', 'The caller names the target itself: in .agent/estate.yaml, for service discovery, or in a gRPC contract.'],
  dependency: ['by its package', 'The caller depends on a package of the target.'],
  env: ['by a setting', 'A variable or setting holds the address of the target, or is named after it.'],
  host: ['by its address', 'The address of the target is written in the code.'],
  path: ['by the path alone', 'Only the route or topic matches. This is the least sure.'],
};

/** What it costs to get a change into use: a noun, and what follows from it. @type {Record<string, [string, string]>} */
export const SHIPS = {
  service: ['service', ''],
  library: ['library', 'A change is live only when its users rebuild.'],
  legacy: ['legacy system', 'A change waits for a change window.'],
  client: ['client app', 'People install it, so old versions stay in use.'],
};

/** How much of a service could be read. @type {Record<string, string>} */
export const COVERAGES = { strong: 'well', partial: 'in part', weak: 'poorly', none: 'not at all' };

/** @param {{via: string, rung?: string}} use */
export function howFound({ via, rung = '' }) {
  return [via !== 'unknown' && (KINDS[via] ?? via), RUNGS[rung]?.[0]].filter(Boolean).join(', ');
}

/** @param {number} n @param {string} noun @param {string} [plural] */
export function count(n, noun, plural = noun + 's') {
  return `${n.toLocaleString('en')} ${n === 1 ? noun : plural}`;
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text */
export function sentence(text) {
  return text && capital(text) + (/[.?]$/.test(text) ? '' : '.');
}

/**
 * Puts commas and an "and" between items.
 * @template Item
 * @param {Item[]} items
 */
export function listed(items) {
  return items.flatMap((item, i) => (i === 0 ? [item] : [i === items.length - 1 ? ' and ' : ', ', item]));
}
