/** @import { View } from './view.js' */

/**
 * @typedef {object} Group
 * @property {string} name
 * @property {string[]} path The names of the groups that lead to it, and its own.
 * @property {string[]} services Those that it holds itself.
 * @property {Group[]} groups
 * @property {string[]} members All the services within it.
 */

/** @param {Nest} nest @param {string[]} path @returns {Group} */
function groupOf({ name, services = [], groups = [] }, path) {
  const within = groups.map(nest => groupOf(nest, [...path, nest.name]));
  return { name, path, services, groups: within, members: [...within.flatMap(group => group.members), ...services] };
}

/**
 * The groups that are open, from the whole estate inwards. With a service chosen, they are those that hold it.
 * @param {Content} content
 * @param {View} view
 */
export function openGroups({ groupings, workspace }, view) {
  const { root } = groupings.find(grouping => grouping.by === view.by) ?? groupings[0];
  const open = [groupOf({ ...root, name: workspace || 'Estate' }, [])];
  for (const group of open) {
    const named = view.in[group.path.length];
    const next = group.groups.find(({ name, members }) => (view.service ? members.includes(view.service) : name === named));
    if (next) open.push(next);
  }
  return open;
}
