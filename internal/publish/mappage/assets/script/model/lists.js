/**
 * @template Item, Key
 * @param {Iterable<Item>} items
 * @param {(item: Item) => Key} keyOf
 */
export function groupBy(items, keyOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** @template Item @param {Iterable<Item>} items */
export function distinct(items) {
  return [...new Set(items)];
}

/**
 * Orders names as Go does, whatever the reader's language.
 * @param {string} a
 * @param {string} b
 */
export function compareNames(a, b) {
  return Number(a > b) - Number(a < b);
}
