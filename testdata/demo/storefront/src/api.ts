// Only checkout serves this path, so the path names it.
export function placeOrder(basketId: string) {
  return fetch('/v1/orders', { method: 'POST', body: JSON.stringify({ basketId }) });
}

// Both catalog and stock serve this one, so it becomes a question.
export function listItems() {
  return fetch('/v1/items');
}
