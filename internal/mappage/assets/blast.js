// blastRadius says who breaks when the selection changes, as `estate impact` does.
// A hit has the service's name, its depth, the service that it depends on, and the edges and calls that show it.
function blastRadius(estate, selection) {
  const hits = new Map();
  const maybe = new Map();
  if (selection.store) {
    for (const name of estate.stores.get(selection.store).users) hits.set(name, { name, depth: 1, arrivals: [] });
  } else {
    for (const { edge, calls } of estate.arrivals(selection.service)) {
      const used = calls.filter(call => !call.forward && usesSelection(edge, call, selection));
      const unread = calls.filter(call => isUnread(edge, call, selection));
      if (used.length) addHit(hits, 1, selection.service, { edge, calls: used });
      else if (unread.length) addHit(maybe, 1, selection.service, { edge, calls: unread });
      else if (!selection.path && !selection.topic) addHit(hits, 1, selection.service, { edge, calls });
    }
  }
  // A Map visits what is added during the walk, so this goes outward ring by ring.
  for (const hit of hits.values()) {
    for (const arrival of estate.arrivals(hit.name)) {
      if (arrival.edge.from !== selection.service) addHit(hits, hit.depth + 1, hit.name, arrival);
    }
  }
  return { hits, maybe: [...maybe.values()].filter(hit => hits.get(hit.name)?.depth !== 1) };
}

function addHit(hits, depth, on, arrival) {
  const name = arrival.edge.from;
  if (!hits.has(name)) hits.set(name, { name, depth, on, arrivals: [] });
  if (hits.get(name).on === on) hits.get(name).arrivals.push(arrival);
}

function countCallers(arrivals, selection) {
  const using = arrivals.filter(({ edge, calls }) => calls.some(call => !call.forward && usesSelection(edge, call, selection)));
  return new Set(using.map(({ edge }) => edge.from)).size;
}

function usesSelection(edge, call, { service, method, path, topic }) {
  if (topic) return call.topic === topic;
  if (!path) return true;
  return (call.target || edge.to) === service && call.route === path &&
    (call.method === method || [call.method || 'ANY', method].includes('ANY'));
}

// isUnread says whether a call might be to the selected endpoint, for all that could be read of it.
function isUnread(edge, call, { service, method, path }) {
  if (!path || call.path || call.topic || call.forward || (call.target || edge.to) !== service) return false;
  const via = { RPC: 'grpc', QUERY: 'graphql', MUTATION: 'graphql', SUBSCRIPTION: 'graphql' }[method] || 'rest';
  return edge.via === via || edge.via === 'unknown';
}

// hopsOf lists the steps that a hit's calls take, from the caller through any gateways.
function hopsOf(hit) {
  return hit.arrivals.flatMap(({ edge, calls }) => calls.flatMap(call => {
    const stops = [edge.from, ...(call.target && call.through?.length ? call.through : [edge.to]), call.target];
    return stops.slice(1, stops.indexOf(hit.on, 1) + 1).map((to, i) => ({ from: stops[i], to, via: edge.via }));
  }));
}
