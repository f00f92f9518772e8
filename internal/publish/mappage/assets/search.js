const MOST_RESULTS = 30;

// Search finds services, stores, topics and endpoints by every word typed, in any order.
class Search {
  constructor(estate, select) {
    Object.assign(this, { estate, select, input: byId('search'), list: byId('results'), found: [], at: 0 });
    this.input.oninput = this.input.onfocus = () => this.show(this.find(this.input.value), 0);
    this.input.onblur = () => this.open(false);
    this.input.onkeydown = event => this.key(event);
    this.list.onmousedown = event => event.preventDefault(); // Keeps the focus, so the list is still there for the click.
  }

  entries() {
    const services = [...this.estate.services.values()];
    const entry = (label, detail, selection, more = []) => ({ label, detail, selection, text: [label, detail, ...more].join(' ').toLowerCase() });
    return [
      ...services.map(s => entry(s.name, s.stack, { service: s.name }, [...(s.aliases || []), ...(s.owners || [])])),
      ...[...this.estate.stores.values()].map(i => entry(i.name, i.kind, { store: i.name })),
      ...services.flatMap(s => published(s).map(t => entry(`topic ${t.name}`, s.name, { service: s.name, topic: t.name }))),
      ...services.flatMap(s => s.endpoints.map(({ method, path }) => entry(`${method} ${path}`, s.name, { service: s.name, method, path }))),
    ];
  }

  find(typed) {
    const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
    if (!words.length) return [];
    this.all ??= this.entries();
    const exact = entry => Number(entry.label.toLowerCase() === words.join(' '));
    return this.all.filter(entry => words.every(word => entry.text.includes(word))).sort((a, b) => exact(b) - exact(a)).slice(0, MOST_RESULTS);
  }

  show(found, at) {
    Object.assign(this, { found, at });
    const rows = found.map((entry, i) => el('div', { className: 'row', role: 'option', ariaSelected: String(i === at), onclick: () => this.pick(entry) },
      el('span', {}, entry.label), el('span', { className: 'quiet' }, entry.detail)));
    this.list.replaceChildren(...(rows.length ? rows : [el('div', { className: 'row quiet' }, 'Nothing on the map has that name.')]));
    this.open(this.input.value.trim() !== '');
    rows[at]?.scrollIntoView({ block: 'nearest' });
  }

  open(shown) {
    this.list.hidden = !shown;
    this.input.ariaExpanded = String(shown);
  }

  key(event) {
    const step = { ArrowDown: 1, ArrowUp: this.found.length - 1 }[event.key];
    if (step && this.found.length) this.show(this.found, (this.at + step) % this.found.length);
    else if (event.key === 'Enter' && this.found.length) this.pick(this.found[this.at]);
    else if (event.key === 'Escape') this.input.blur();
    else return;
    event.preventDefault();
  }

  pick(entry) {
    this.input.value = '';
    this.input.blur();
    this.select(entry.selection);
  }
}

function published(service) {
  return service.topics.filter(topic => topic.role === 'publishes');
}
