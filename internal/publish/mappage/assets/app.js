// App holds the state: the filters, the theme, and the selection, which lives in the address so that it can be shared.
class App {
  constructor(map) {
    const select = selection => { location.hash = new URLSearchParams(selection).toString(); };
    this.estate = new Estate(map);
    this.hidden = new Set(['neighbourhood']);
    this.large = this.estate.services.size > WHOLE_LIMIT;
    this.canvas = new Canvas(byId('canvas'), select);
    this.panel = new Panel(this.estate, select);
    this.search = new Search(this.estate, select);
    this.addFilters();
    this.addControls(select);
    this.setTheme(matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');
    this.render();
  }

  addFilters() {
    const edges = [...this.estate.allEdges].sort((a, b) => b.confidence - a.confidence);
    const chip = (key, ...label) => el('button', {
      className: 'chip', name: key, ariaPressed: String(!this.hidden.has(key)),
      onclick: ({ currentTarget }) => {
        if (!this.hidden.delete(key)) this.hidden.add(key);
        currentTarget.ariaPressed = String(!this.hidden.has(key));
        this.estate.filter(this.hidden);
        this.render();
      },
    }, label);
    const group = (title, chips) => (chips.length ? [el('span', {}, title), ...chips] : []);
    byId('filters').append(
      ...group('Kind', [...new Set(edges.map(e => e.via))].sort().map(via => chip(via, el('i', { className: via }), via))),
      ...group('Rung', [...new Set(edges.map(e => e.resolved_by))].map(rung => chip(rung, rung))),
      ...group('View', this.large ? [] : [chip('stores', 'shared infrastructure'), chip('neighbourhood', 'selection only')]));
  }

  addControls(select) {
    byId('home').onclick = () => select({});
    byId('theme').onclick = () => this.setTheme(document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark');
    byId('closer').onclick = () => this.canvas.zoomBy(1.3);
    byId('farther').onclick = () => this.canvas.zoomBy(1 / 1.3);
    byId('fit').onclick = () => this.canvas.fit();
    addEventListener('hashchange', () => this.render());
    addEventListener('keydown', event => {
      if (event.target === this.search.input) return;
      if (event.key === 'Escape') select({});
      if (event.key === '/') {
        event.preventDefault();
        this.search.input.focus();
      }
    });
  }

  setTheme(theme) {
    document.documentElement.dataset.theme = theme;
    byId('theme').textContent = theme === 'dark' ? 'Light' : 'Dark';
    this.canvas.paint();
  }

  // selection is what the address names, if this map still has it.
  selection() {
    const named = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    const { services, stores } = this.estate;
    const known = named.from ? services.has(named.from) && services.has(named.to) : named.store ? stores.has(named.store) : services.has(named.service);
    return known ? named : {};
  }

  render() {
    const selection = this.selection();
    const blast = !selection.from && (selection.service || selection.store) ? blastRadius(this.estate, selection) : undefined;
    const scene = this.scene(selection, blast);
    this.canvas.draw(scene);
    this.panel.show(selection, blast);
    byId('caption').textContent = visible(scene.caption);
    byId('legend').replaceChildren(...legend(scene));
  }

  scene(selection, blast) {
    const scene = new Scene(this.estate);
    const whole = !this.large && (this.hidden.has('neighbourhood') || !blast);
    if (whole) scene.drawWhole(!this.hidden.has('stores'));
    if (blast) scene.drawSelection(selection, blast, this.large);
    else if (selection.from) {
      const link = scene.hop(selection);
      link.role = link.from.role = link.to.role = 'used';
    } else if (!whole) {
      const service = this.estate.mostUsed()[0]?.name ?? this.estate.services.keys().next().value;
      scene.drawSelection({ service }, blastRadius(this.estate, { service }), true);
      scene.caption = `Starting from ${service}, the most depended on. Search for any other service.`;
    }
    return scene;
  }
}

function legend(scene) {
  const drawn = new Set([...scene.nodes.values()].flatMap(node => [node.shape, node.role]));
  const meanings = {
    target: 'changed', direct: 'hit directly', indirect: 'hit through others', maybe: 'maybe', used: 'depended on',
    client: 'client app', store: 'infrastructure',
  };
  return Object.entries(meanings).filter(([key]) => drawn.has(key)).map(([className, text]) => el('span', {}, el('i', { className }), text));
}
