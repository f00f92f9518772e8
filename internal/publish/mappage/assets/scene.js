// Past this many services, the page starts from a neighbourhood.
const WHOLE_LIMIT = 80;
// How many services a neighbourhood draws in each ring of callers, and of the services used.
const RING_LIMITS = [18, 14, 10];
const USED_LIMIT = 14;

// Scene is what to draw: nodes, and one link for each pair of them. A role colours either.
class Scene {
  constructor(estate) {
    this.estate = estate;
    this.nodes = new Map();
    this.links = new Map();
    this.caption = '';
  }

  service(name) {
    return this.node('s' + name, { label: name, shape: this.estate.services.get(name)?.client ? 'client' : 'service', selection: { service: name } });
  }

  store(name) {
    return this.node('i' + name, { label: name, shape: 'store', selection: { store: name } });
  }

  node(id, properties) {
    if (!this.nodes.has(id)) this.nodes.set(id, { id, ...properties });
    return this.nodes.get(id);
  }

  link(from, to, via) {
    const id = JSON.stringify([from.id, to.id]);
    if (!this.links.has(id)) this.links.set(id, { id, from, to, via });
    return this.links.get(id);
  }

  hop({ from, to, via }) {
    return this.link(this.service(from), this.service(to), via);
  }

  drawWhole(withStores) {
    for (const name of this.estate.services.keys()) this.service(name);
    for (const edge of this.estate.edges) this.hop(edge);
    for (const store of withStores ? this.estate.shared : []) {
      for (const user of store.users) this.link(this.service(user), this.store(store.name), 'store');
    }
  }

  // drawSelection lights up the blast radius, adding what is not there yet. If bounded, it keeps to the limits.
  drawSelection(selection, { hits, maybe, gateways }, bounded) {
    const target = selection.store ? this.store(selection.store) : this.service(selection.service);
    target.role = 'target';
    const all = [...hits.values(), ...maybe.filter(hit => !hits.has(hit.name))];
    const drawn = bounded ? this.nearest(all) : all;
    for (const hit of drawn) {
      const role = !hits.has(hit.name) ? 'maybe' : hit.depth === 1 ? 'direct' : 'indirect';
      this.service(hit.name).role = role;
      const links = hit.on === undefined ? [this.link(this.service(hit.name), target, 'store')] : hopsOf(hit).map(hop => this.hop(hop));
      for (const link of links) {
        link.role ??= role;
        link.to.role ??= 'passed';
      }
    }
    for (const hop of gateways.slice(0, USED_LIMIT).flatMap(hopsOf)) {
      const link = this.hop(hop);
      link.role ??= 'passed';
      link.from.role ??= 'passed';
    }
    if (drawn.length < all.length) this.caption = `Drawing the nearest ${drawn.length} of ${count(all.length, 'affected service')}. The panel lists them all.`;
    if (selection.service && !selection.path && !selection.topic) this.drawUsed(selection.service, bounded ? USED_LIMIT : Infinity);
  }

  drawUsed(name, limit) {
    const edges = this.estate.outbound.get(name) || [];
    for (const edge of edges.slice(0, limit)) {
      const link = this.hop(edge);
      link.role ??= 'used';
      link.to.role ??= 'used';
    }
    if (edges.length > limit) this.caption += ` ${edges.length - limit} more that it depends on are not drawn.`;
  }

  // nearest picks the hits to draw, ring by ring. Client apps go first: they cost the most to mend.
  nearest(hits) {
    const isClient = hit => Number(this.estate.services.get(hit.name)?.client || 0);
    const picked = new Map();
    RING_LIMITS.forEach((limit, ring) => {
      const reachable = hits.filter(hit => hit.depth === ring + 1 && (ring === 0 || picked.has(hit.on)));
      for (const hit of reachable.sort((a, b) => isClient(b) - isClient(a)).slice(0, limit)) picked.set(hit.name, hit);
    });
    return [...picked.values()];
  }
}
