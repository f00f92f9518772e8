// What a call can say about the selection, strongest first.
const VERDICTS = ['calls', 'forwards', 'maybe'];

// blastRadius says who breaks when the selection changes, by the rules of `estate impact`.
// A hit has the service's name, its depth, the service that it depends on, and the edges and calls that show it.
function blastRadius(estate, selection) {
  const found = { calls: new Map(), forwards: new Map(), maybe: new Map() };
  const hits = found.calls;
  for (const name of estate.stores.get(selection.store)?.users || []) hits.set(name, { name, depth: 1, arrivals: [] });
  for (const { verdict, ...arrival } of judged(estate, selection)) addHit(found[verdict], 1, selection.service, arrival);
  for (const gateway of selection.path ? found.forwards.keys() : []) {
    for (const arrival of answered(estate, gateway, isUnread)) {
      if (arrival.edge.from !== selection.service) addHit(found.maybe, 1, gateway, arrival);
    }
  }
  // A Map visits what is added during the walk, so this goes outward ring by ring.
  for (const hit of hits.values()) {
    for (const arrival of answered(estate, hit.name, (_, call) => !call.forward)) {
      if (arrival.edge.from !== selection.service) addHit(hits, hit.depth + 1, hit.name, arrival);
    }
  }
  const others = map => [...map.values()].filter(hit => hits.get(hit.name)?.depth !== 1);
  return { hits, maybe: others(found.maybe), gateways: others(found.forwards) };
}

function addHit(hits, depth, on, arrival) {
  const name = arrival.edge.from;
  if (!hits.has(name)) hits.set(name, { name, depth, on, arrivals: [] });
  if (hits.get(name).on === on) hits.get(name).arrivals.push(arrival);
}

// answered lists the edges with calls that pass a test, and that a service answers itself.
function answered(estate, name, test) {
  return estate.arrivals(name)
    .map(({ edge, calls }) => ({ edge, calls: calls.filter(call => (call.target || edge.to) === name && test(edge, call)) }))
    .filter(({ calls }) => calls.length);
}

// judged lists the edges that bear on the selection, each with its strongest verdict and the calls that have it.
function judged(estate, selection) {
  const endpoints = estate.services.get(selection.service)?.endpoints;
  return estate.arrivals(selection.service).flatMap(({ edge, calls }) => {
    const verdicts = calls.map(call => judge(edge, call, selection, endpoints));
    const verdict = VERDICTS.find(v => verdicts.includes(v));
    return verdict ? [{ verdict, edge, calls: calls.filter((_, i) => verdicts[i] === verdict) }] : [];
  });
}

function judge(edge, call, { service, method, path, topic }, endpoints) {
  if (topic) return call.topic && (call.topic === topic || fits(call.topic, topic)) && 'calls';
  if (!path) return call.forward ? 'forwards' : 'calls';
  const verb = call.method || 'ANY';
  if ((call.target || edge.to) !== service || call.topic || verb !== method && verb !== 'ANY' && method !== 'ANY') return undefined;
  if (call.forward) return fits((call.path || '').replace(/\/?(\{\w*\.\.\.\})?$/, '') + '/{...}', path + '/') && 'forwards';
  if (!call.path) return isUnread(edge, call) && (edge.via !== 'grpc' || method === 'RPC') && 'maybe';
  if (!call.route) return fits(path, call.path) ? 'calls' : fits(call.path, path) && 'maybe';
  if (call.route !== path) return undefined;
  return verb === 'ANY' && method !== 'ANY' && endpoints.some(e => e.path === path && e.method !== method) ? 'maybe' : 'calls';
}

function isUnread(edge, call) {
  return !call.path && !call.topic && !call.forward && !['queue', 'database', 'file'].includes(edge.via);
}

// fits matches a path against a route, or a topic against a subscription with wildcards.
function fits(template, text) {
  const wildcard = part => (/^[#>]$|\.\.\.\}$/.test(part) ? '.*' : template.startsWith('/') ? '[^/]+' : '[^./]+');
  const parts = template.split(/(\{[^}]*\}|[*+#>])/).map((part, i) => (i % 2 ? wildcard(part) : part.replace(/\W/g, '\\$&')));
  return new RegExp(`^${parts.join('')}$`, 'i').test(text);
}

function countCallers(estate, selection) {
  return new Set(judged(estate, selection).filter(({ verdict }) => verdict === 'calls').map(({ edge }) => edge.from)).size;
}

// hopsOf lists the steps that a hit's calls take, from the caller through any gateways.
function hopsOf(hit) {
  return hit.arrivals.flatMap(({ edge, calls }) => calls.flatMap(call => {
    const stops = [edge.from, ...(call.target && call.through?.length ? call.through : [edge.to]), call.target];
    return stops.slice(1, stops.indexOf(hit.on, 1) + 1).map((to, i) => ({ from: stops[i], to, via: edge.via }));
  }));
}
