// Panel says in words, with evidence, what the canvas shows.
class Panel {
  constructor(estate, select) {
    Object.assign(this, { estate, select });
  }

  show(selection, blast) {
    const content = selection.from ? this.connection(selection)
      : selection.store ? this.store(this.estate.stores.get(selection.store), blast)
      : selection.path || selection.topic ? this.endpoint(selection, blast)
      : selection.service ? this.service(this.estate.services.get(selection.service), blast)
      : this.overview();
    byId('panel').replaceChildren(el('div', {}, content));
    byId('panel').scrollTop = 0;
  }

  overview() {
    const { workspace, services, edges, shared, questions, externals } = this.estate;
    return [
      el('h1', {}, workspace),
      el('p', { className: 'quiet' }, 'Pick a service, an endpoint or a line to see what depends on it, and the proof.'),
      figures([services.size, 'services'], [edges.length, 'connections'], [questions.length, 'to confirm']),
      section('Most depended on', this.estate.mostUsed(), s => this.row(s.name, count(s.callers, 'caller'), { service: s.name }), 8),
      section('Shared infrastructure', shared, i => this.row(i.name, `${i.kind}, ${count(i.users.length, 'user')}`, { store: i.name }), 8),
      this.looseEnds(questions, externals),
      section('All services', [...services.values()], s => this.row(s.name, s.stack, { service: s.name })),
    ];
  }

  service(service, blast) {
    const { name } = service;
    const own = list => list.filter(item => item.from === name);
    const offers = (title, selections) => section(title,
      selections.map(selection => ({ selection, callers: countCallers(this.estate, selection) })).sort((a, b) => b.callers - a.callers),
      ({ selection, callers }) => this.row(el('code', {}, selection.topic ?? `${selection.method} ${selection.path}`), callers ? count(callers, 'caller') : '', selection),
      6);
    return [
      el('h1', {}, name),
      el('div', { className: 'tags' }, [service.stack, service.ship, ...(service.owners || [])].filter(Boolean).map(text => tag(text))),
      service.summary && el('p', {}, service.summary.replace(/\s+/g, ' ')),
      this.totals(blast),
      (service.coverage_notes || []).map(text => el('p', { className: 'note' }, `Coverage is ${service.coverage}: ${text}.`)),
      offers('Endpoints', service.endpoints.map(({ method, path }) => ({ service: name, method, path }))),
      offers('Publishes', published(service).map(topic => ({ service: name, topic: topic.name }))),
      this.affected(blast),
      section('Depends on', this.estate.outbound.get(name) || [], edge => this.entry(this.name(edge.to), rungOf(edge), this.calls(edge.calls))),
      section('Infrastructure', [...this.estate.stores.values()].filter(i => i.users.includes(name)), i => this.row(i.name, i.kind, { store: i.name })),
      this.looseEnds(own(this.estate.questions), own(this.estate.externals)),
    ];
  }

  endpoint({ service, method, path, topic }, blast) {
    const owner = this.estate.services.get(service);
    const declared = topic ? published(owner).find(t => t.name === topic) : owner.endpoints.find(e => e.method === method && e.path === path);
    return [
      this.name(service),
      el('h1', {}, el('code', {}, topic ?? `${method} ${path}`)),
      (declared?.evidence || []).map(evidence => this.evidence(evidence)),
      this.totals(blast),
      this.affected(blast),
    ];
  }

  store(store, blast) {
    const uses = store.uses || store.users.map(service => ({ service, evidence: [] }));
    return [
      el('h1', {}, store.name),
      el('div', { className: 'tags' }, tag(store.kind)),
      this.totals(blast),
      section('Used by', uses, use => this.entry(this.name(use.service), use.database, use.evidence.map(e => this.evidence(e)))),
      this.affected(blast),
    ];
  }

  connection({ from, to }) {
    const edges = (this.estate.outbound.get(from) || []).filter(edge => edge.to === to);
    return [
      el('h1', {}, this.name(from), ' → ', this.name(to)),
      edges.map(edge => section(rungOf(edge), edge.calls, call => el('div', { className: 'entry' }, this.call(call, call.trail)))),
    ];
  }

  totals({ hits }) {
    const all = [...hits.values()];
    const blind = [...this.estate.services.values()].filter(s => ['weak', 'none'].includes(s.coverage)).map(s => s.name);
    const direct = all.filter(hit => hit.depth === 1).length;
    const clients = all.filter(hit => this.estate.services.get(hit.name)?.client).length;
    return [
      figures([direct, 'hit directly', 'direct'], [all.length - direct, 'through others', 'indirect'], [clients, clients === 1 ? 'client app' : 'client apps']),
      clients > 0 && el('p', { className: 'note' }, 'Old versions of a client app stay in use. Add the new shape, migrate the services, ship the clients, and only then remove the old one.'),
      all.length === 0 && el('p', { className: 'quiet' }, 'No caller was found in the repos on this map.'),
      blind.length > 0 && el('p', { className: 'quiet' },
        `Calls may be missing from ${blind.length > 5 ? count(blind.length, 'service') : blind.join(', ')}, where coverage is weak.`),
    ];
  }

  affected({ hits, maybe, gateways }) {
    const shown = [...hits.values()].filter(hit => hit.arrivals.length);
    const entry = hit => {
      const { client, owners } = this.estate.services.get(hit.name) || {};
      const heading = [this.name(hit.name), client && tag('client'), hit.depth > 1 && tag(`calls ${hit.on}`), owners?.[0] && tag(owners[0])];
      return this.entry(heading, rungOf(hit.arrivals[0].edge), this.calls(hit.arrivals.flatMap(a => a.calls)));
    };
    return [
      section('Hit directly', shown.filter(hit => hit.depth === 1), entry),
      section('Maybe: the call could not be read in full', maybe, entry),
      section('Gateways that forward to it', gateways, entry),
      section('Hit through others', shown.filter(hit => hit.depth > 1), entry),
    ];
  }

  looseEnds(questions, externals) {
    const entry = (item, more) => this.entry([this.name(item.from), el('code', {}, item.value)], item.kind, [more, item.evidence.slice(0, 2).map(e => this.evidence(e))]);
    return [
      section('Needs confirming', questions, q => entry(q, el('div', { className: 'quiet' }, `Could be ${q.candidates.join(' or ')}.`)), 4),
      section('Outside the estate', externals, e => entry(e), 4),
    ];
  }

  entry(heading, aside, body) {
    return el('div', { className: 'entry' }, el('div', { className: 'heading' }, heading, el('span', { className: 'quiet' }, aside)), body);
  }

  calls(calls) {
    return folded(calls, call => this.call(call), 2);
  }

  call(call, trail = []) {
    const what = call.topic || call.path && `${call.forward ? 'forwards' : call.method || ''} ${call.path}`;
    return el('div', { className: 'call' },
      what && el('code', {}, what),
      call.target && el('span', { className: 'quiet' }, ` to ${call.target} through ${(call.through || []).join(', ')}`),
      this.evidence(call.evidence),
      trail.map(step => el('div', { className: 'step quiet' }, step.note, this.evidence(step.evidence))));
  }

  evidence(text) {
    const href = sourceLink(this.estate.repos, text);
    return href ? el('a', { className: 'evidence', href, target: '_blank', rel: 'noreferrer' }, text) : el('span', { className: 'evidence' }, text);
  }

  name(service) {
    return el('button', { className: 'name', onclick: () => this.select({ service }) }, service);
  }

  row(label, aside, selection) {
    return el('button', { className: 'row', onclick: () => this.select(selection) }, el('span', {}, label), el('span', { className: 'quiet' }, aside));
  }
}

function section(title, items, render, first = 12) {
  return items.length > 0 && el('section', {}, el('h2', {}, title, el('span', {}, items.length)), folded(items, render, first));
}

// folded renders the first items, and the rest on request.
function folded(items, render, first) {
  const rest = items.slice(first);
  const unfold = ({ currentTarget }) => currentTarget.replaceWith(el('div', {}, folded(rest, render, 200)));
  return [items.slice(0, first).map(item => render(item)), rest.length > 0 && el('button', { className: 'more', onclick: unfold }, `${rest.length} more`)];
}

function figures(...all) {
  return el('div', { className: 'figures' }, all.map(([n, label, className = '']) => el('div', { className }, el('b', {}, n.toLocaleString('en')), label)));
}

function tag(text) {
  return el('span', { className: text === 'client' ? 'tag client' : 'tag' }, text);
}

function rungOf(edge) {
  return `${edge.via} · ${edge.resolved_by} ${edge.confidence.toFixed(2)}`;
}
