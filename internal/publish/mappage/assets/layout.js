// The library has no layout in columns, which is the one in which a dependency's direction can be read.
const NODE_HEIGHT = 34;
const ROW_GAP = 14;
const LANE_GAP = 9;
const COLUMN_GAP = 64;

// layOut puts callers to the left of what they call. It gives each node x and y, and each link
// its way: the boxes that it passes from left to right, with a lane in each column between its ends.
function layOut(nodes, links, aspect) {
  const linked = new Set(links.flatMap(link => [link.from, link.to]));
  const joined = nodes.filter(node => linked.has(node));
  rank(joined, links);
  const columns = [];
  for (const node of joined) (columns[node.rank] ??= []).push(Object.assign(node, { left: [], right: [] }));
  route(links, columns);
  untangle(columns);
  place(columns);
  stretch(columns.flat(), aspect);
  shelve(nodes.filter(node => !linked.has(node)), columns.flat());
}

// rank numbers the columns by longest path. A link that would close a cycle is laid out backwards.
function rank(nodes, links) {
  const out = new Map(), into = new Map(), finished = new Map();
  for (const link of links) {
    append(out, link.from, link.to);
    append(into, link.to, link.from);
  }
  const seen = new Set();
  const visit = node => {
    if (seen.has(node)) return;
    seen.add(node);
    (out.get(node) || []).forEach(visit);
    finished.set(node, finished.size);
  };
  const surplus = node => (out.get(node)?.length || 0) - (into.get(node)?.length || 0);
  [...nodes].sort((a, b) => surplus(b) - surplus(a)).forEach(visit);
  const neighbours = node => [...(out.get(node) || []), ...(into.get(node) || [])];
  const before = node => neighbours(node).filter(other => finished.get(other) > finished.get(node));
  const after = node => neighbours(node).filter(other => finished.get(other) < finished.get(node));
  const order = [...finished.keys()];
  for (const node of [...order].reverse()) node.rank = Math.max(-1, ...before(node).map(other => other.rank)) + 1;
  for (const node of order) {
    if (after(node).length >= before(node).length) node.rank = Math.min(...after(node).map(other => other.rank)) - 1;
  }
}

// route lets the links to one node share their lanes, which keeps a much-used service from fanning out.
function route(links, columns) {
  const lanes = new Map();
  for (const link of links) {
    link.backwards = link.from.rank > link.to.rank;
    const [first, last] = link.backwards ? [link.to, link.from] : [link.from, link.to];
    link.way = [first];
    for (let rank = first.rank + 1; rank < last.rank; rank++) {
      const key = `${rank} ${link.backwards} ${link.to.id}`;
      if (!lanes.has(key)) {
        lanes.set(key, { lane: true, width: 0, left: [], right: [] });
        (columns[rank] ??= []).push(lanes.get(key));
      }
      link.way.push(lanes.get(key));
    }
    link.way.push(last);
    link.way.slice(1).forEach((box, i) => {
      box.left.push(link.way[i]);
      link.way[i].right.push(box);
    });
  }
}

// untangle sweeps to and fro, sorting each column by where its neighbours stand.
function untangle(columns) {
  const number = column => column.forEach((box, i) => { box.y = (i + 0.5) / column.length; });
  columns.forEach(number);
  for (let sweep = 0; sweep < 9; sweep++) {
    const side = sweep % 2 ? 'right' : 'left';
    for (const column of (sweep % 2 ? [...columns].reverse() : columns).filter(Boolean)) {
      for (const box of column) box.y = meanY(box[side], box.y);
      number(column.sort((a, b) => a.y - b.y));
    }
  }
}

function place(columns) {
  let x = 0;
  columns.forEach(column => {
    const width = Math.max(...column.map(box => box.width));
    for (const box of column) Object.assign(box, { x: x + width / 2, y: 0, span: width });
    x += width + COLUMN_GAP;
    settle(column, column.map(() => 0));
  });
  for (let round = 0; round < 12; round++) {
    columns.forEach(column => settle(column, column.map(box => meanY([...box.left, ...box.right], box.y))));
  }
}

// settle moves boxes as near to their wishes as order and spacing allow: those that collide move as one.
function settle(column, wishes) {
  const room = box => (box.lane ? LANE_GAP : NODE_HEIGHT + ROW_GAP);
  const groups = [];
  let offset = 0;
  const offsets = column.map(box => (offset += room(box)) - room(box) / 2);
  wishes.forEach((wish, i) => {
    const group = { sum: wish - offsets[i], size: 1 };
    while (groups.length && groups.at(-1).sum / groups.at(-1).size > group.sum / group.size) {
      const above = groups.pop();
      group.sum += above.sum;
      group.size += above.size;
    }
    groups.push(group);
  });
  groups.flatMap(group => Array(group.size).fill(group.sum / group.size)).forEach((top, i) => { column[i].y = top + offsets[i]; });
}

// stretch spreads a flat drawing over the height that the window has to spare.
function stretch(boxes, aspect) {
  const extent = axis => Math.max(...boxes.map(box => box[axis])) - Math.min(...boxes.map(box => box[axis]));
  const factor = Math.max(1, Math.min(1.9, 0.85 * aspect * extent('x') / (extent('y') || 1)));
  for (const box of boxes) box.y *= factor;
}

// shelve sets the nodes that have no links in rows under the rest.
function shelve(nodes, boxes) {
  const width = Math.max(900, ...boxes.map(box => box.x + box.span / 2));
  let x = 0, y = Math.max(0, ...boxes.map(box => box.y)) + 2.5 * NODE_HEIGHT;
  for (const node of nodes) {
    if (x > 0 && x + node.width > width) [x, y] = [0, y + NODE_HEIGHT + ROW_GAP];
    Object.assign(node, { x: x + node.width / 2, y });
    x += node.width + ROW_GAP;
  }
}

function meanY(boxes, otherwise) {
  return boxes.length ? boxes.reduce((sum, box) => sum + box.y, 0) / boxes.length : otherwise;
}
