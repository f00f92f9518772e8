// el builds an element. A string child becomes a text node: nothing from the map is ever parsed as HTML.
function el(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child instanceof Node ? child : visible(child));
  }
  return element;
}

// visible spells out the characters that would hide text or reorder a line.
function visible(text) {
  return String(text).replace(/[\p{Cc}\p{Bidi_Control}]/gu, c => '\\u' + c.codePointAt(0).toString(16).padStart(4, '0'));
}

function byId(id) {
  return document.getElementById(id);
}

function count(n, noun) {
  return `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;
}

function append(lists, key, value) {
  if (!lists.has(key)) lists.set(key, []);
  lists.get(key).push(value);
}
