// Estate is the map, with the look-ups that the page needs, over the edges that the filters let through.
class Estate {
  constructor(map) {
    this.workspace = map.workspace;
    this.services = new Map((map.repos || []).map(s => [s.name, { ...s, endpoints: s.endpoints || [], topics: s.topics || [] }]));
    this.repos = new Map([...this.services.values()].map(s => [s.repo === '.' ? '' : s.repo ?? s.path, s]));
    this.allEdges = (map.edges || []).map(e => ({ ...e, calls: e.calls?.length ? e.calls : (e.evidence || []).map(evidence => ({ evidence })) }));
    this.stores = new Map((map.infrastructure || []).map(i => [i.name, i]));
    this.shared = [...this.stores.values()].filter(i => i.users.length > 1);
    this.questions = map.unresolved || [];
    this.externals = map.external || [];
    this.filter(new Set());
  }

  filter(hidden) {
    this.edges = this.allEdges.filter(e => !hidden.has(e.via) && !hidden.has(e.resolved_by));
    this.outbound = new Map();
    this.inbound = new Map();
    this.arrived = new Map();
    for (const edge of this.edges) {
      append(this.outbound, edge.from, edge);
      const behind = edge.calls.flatMap(c => (c.target ? [...(c.through || []), c.target] : []));
      for (const stop of new Set([edge.to, ...behind])) append(this.inbound, stop, edge);
    }
  }

  // arrivals lists the edges whose calls reach a service, each with just those calls.
  arrivals(name) {
    if (!this.arrived.has(name)) {
      this.arrived.set(name, (this.inbound.get(name) || []).filter(edge => edge.from !== name).map(edge => ({
        edge,
        calls: edge.to === name ? edge.calls : edge.calls.filter(c => c.target === name || c.through?.includes(name)),
      })));
    }
    return this.arrived.get(name);
  }

  // mostUsed ranks the services by the number of their callers.
  mostUsed() {
    return [...this.services.keys()]
      .map(name => ({ name, callers: new Set(this.arrivals(name).map(a => a.edge.from)).size }))
      .filter(s => s.callers > 0)
      .sort((a, b) => b.callers - a.callers);
  }
}
