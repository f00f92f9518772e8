const LABEL_FONT = 'system-ui, Segoe UI, Roboto, Liberation Sans, Arial, sans-serif';
const LONGEST_LABEL = 32;

// Canvas draws a scene with Cytoscape, and reports clicks as selections.
class Canvas {
  constructor(container, select) {
    this.cy = cytoscape({ container, minZoom: 0.1, maxZoom: 2.5, boxSelectionEnabled: false, autounselectify: true, autoungrabify: true });
    this.ruler = Object.assign(document.createElement('canvas').getContext('2d'), { font: `600 14px ${LABEL_FONT}` });
    this.cy.on('tap', ({ target }) => select(target === this.cy ? {} : target.data('selection')));
    this.cy.on('mouseover mouseout', 'node, edge', ({ target, type }) => {
      const over = type === 'mouseover';
      container.style.cursor = over ? 'pointer' : '';
      (target.isNode() ? target.closedNeighborhood() : target.union(target.connectedNodes())).toggleClass('hovered', over);
    });
    this.cy.on('resize', () => this.fit());
  }

  draw(scene) {
    const nodes = [...scene.nodes.values()], links = [...scene.links.values()];
    for (const node of nodes) {
      const letters = [...visible(node.label)];
      node.text = letters.length > LONGEST_LABEL ? letters.slice(0, LONGEST_LABEL - 1).join('') + '…' : letters.join('');
      node.width = Math.ceil(this.ruler.measureText(node.text).width) + 30;
    }
    layOut(nodes, links, this.cy.height() / this.cy.width());
    const rest = nodes.some(node => node.role) ? 'dimmed' : 'plain';
    this.cy.batch(() => {
      this.cy.elements().remove();
      this.cy.add(nodes.map(node => ({
        data: { id: node.id, text: node.text, width: node.width, selection: node.selection },
        position: { x: node.x, y: node.y },
        classes: [node.shape, node.role || rest],
      })));
      this.cy.add(links.map(link => ({
        data: { id: link.id, source: link.way[0].id, target: link.way.at(-1).id, selection: linkSelection(link), ...curve(link) },
        classes: [link.via, link.role || rest, link.backwards ? 'backwards' : 'forwards'],
      })));
    });
    // The reader's own zoom lasts for as long as the same things are drawn.
    const drawn = [...scene.nodes.keys(), ...scene.links.keys()].join();
    if (drawn !== this.drawn) this.fit();
    this.drawn = drawn;
  }

  fit() {
    this.cy.fit(undefined, 28);
    this.cy.zoom(Math.min(this.cy.zoom(), 1.3)).center();
  }

  zoomBy(factor) {
    this.cy.zoom({ level: this.cy.zoom() * factor, renderedPosition: { x: this.cy.width() / 2, y: this.cy.height() / 2 } });
  }

  // paint takes its colours from the page's theme.
  paint() {
    const theme = getComputedStyle(document.documentElement);
    this.cy.style(canvasStyle(name => theme.getPropertyValue('--' + name).trim()));
  }
}

function linkSelection({ from, to }) {
  return to.selection.store ? to.selection : { from: from.selection.service, to: to.selection.service };
}

// curve gives a link's bends as the library wants them: along and across the line between its nodes' centres.
function curve({ way, backwards }) {
  const first = way[0], last = way.at(-1), lift = backwards ? -9 : 0;
  const dx = last.x - first.x, dy = last.y - first.y, length = Math.hypot(dx, dy);
  const bends = way.slice(1).flatMap((box, i) => [
    { x: way[i].x + way[i].span / 2 + COLUMN_GAP / 5, y: way[i].y + (i ? 0 : lift) },
    { x: box.x - box.span / 2 - COLUMN_GAP / 2.5, y: box.y + (box === last ? lift : 0) },
  ]).flatMap((bend, i, all) => (i % 2 && i < all.length - 1 ? [bend, { x: bend.x + COLUMN_GAP / 2, y: bend.y }, { x: all[i + 1].x - COLUMN_GAP / 2, y: bend.y }] : [bend]));
  return {
    along: bends.map(({ x, y }) => ((x - first.x) * dx + (y - first.y) * dy) / length ** 2),
    across: bends.map(({ x, y }) => ((y - first.y) * dx - (x - first.x) * dy) / length),
    start: `${first.width / 2}px ${lift}px`,
    end: `${-last.width / 2}px ${lift}px`,
  };
}

function canvasStyle(colour) {
  const line = name => ({ 'line-color': colour(name), 'target-arrow-color': colour(name), 'source-arrow-color': colour(name) });
  const box = name => ({ 'background-color': colour(name + '-fill'), 'border-color': colour(name) });
  const lit = { width: 2, opacity: 1, 'z-index': 2 };
  return Object.entries({
    node: {
      shape: 'round-rectangle', 'corner-radius': '7px', width: 'data(width)', height: NODE_HEIGHT, label: 'data(text)',
      'background-color': colour('surface'), 'border-color': colour('outline'), 'border-width': 1.5, color: colour('text'),
      'font-family': LABEL_FONT, 'font-size': 14, 'font-weight': 600, 'text-valign': 'center', 'overlay-opacity': 0,
    },
    'node.client': { 'corner-radius': `${NODE_HEIGHT / 2}px`, 'border-color': colour('text') },
    'node.store': { shape: 'barrel', 'background-color': colour('store'), color: colour('quiet'), 'font-weight': 400 },
    'node.target': { 'background-color': colour('accent'), 'border-color': colour('accent'), color: colour('on-accent') },
    'node.direct': box('direct'),
    'node.indirect': box('indirect'),
    'node.used': box('accent'),
    'node.maybe': { 'border-color': colour('direct'), 'border-style': 'dashed' },
    'node.dimmed': { opacity: 0.45 },
    edge: {
      ...line('rest'), width: 1.3, opacity: 0.8, 'arrow-scale': 0.9, 'overlay-opacity': 0,
      'curve-style': 'unbundled-bezier', 'edge-distances': 'node-position', 'source-endpoint': 'data(start)', 'target-endpoint': 'data(end)',
      'control-point-weights': 'data(along)', 'control-point-distances': 'data(across)',
    },
    'edge.forwards': { 'target-arrow-shape': 'triangle' },
    'edge.backwards': { 'source-arrow-shape': 'triangle' },
    'edge.grpc': line('grpc'),
    'edge.graphql': line('graphql'),
    'edge.queue': line('queue'),
    'edge.store': { 'line-style': 'dashed', 'line-dash-pattern': [2, 4], 'target-arrow-shape': 'none' },
    'edge.direct': { ...line('direct'), ...lit, 'z-index': 3 },
    'edge.indirect': { ...line('indirect'), ...lit },
    'edge.maybe': { ...line('direct'), ...lit, 'line-style': 'dashed' },
    'edge.used': { ...line('accent'), ...lit, width: 1.5 },
    'edge.dimmed': { opacity: 0.22 },
    'node.hovered': { opacity: 1, 'border-width': 2.5 },
    'edge.hovered': { opacity: 1, width: 2.6, 'z-index': 4 },
  }).map(([selector, style]) => ({ selector, style }));
}
