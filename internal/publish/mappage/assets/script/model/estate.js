import { distinct, groupBy } from './lists.js';
import { passes } from './view.js';

/** @import { View } from './view.js' */

/** The content, with the look-ups that the page needs. */
export class Estate {
  /** @param {Content} content */
  constructor(content) {
    this.content = content;
    this.services = new Map(content.services.map(service => [service.name, service]));
    this.topics = new Map(content.topics.map(topic => [topic.name, topic]));
    this.stores = new Map(content.stores.map(store => [store.name, store]));
    this.repos = new Map(content.repos.map(repo => [repo.folder, repo]));
    this.loose = groupBy(content.loose, end => end.service);
  }

  /**
   * The edges that the filters let through, each with only such calls.
   * @param {View} view
   */
  edges(view) {
    if (!view.hide.length) return this.content.edges;
    return this.content.edges
      .map(edge => ({ ...edge, calls: edge.calls.filter(call => passes(view, { via: edge.via, rung: call.rung })) }))
      .filter(edge => edge.calls.length);
  }

  /**
   * The direct uses of something that the filters let through.
   * @param {View} view
   * @param {{start: number}} thing
   */
  hopsTo(view, { start }) {
    return (this.content.starts[start].hops ?? []).map(at => this.content.hops[at]).filter(hop => passes(view, hop));
  }

  /**
   * The services that surely use something directly.
   * @param {View} view
   * @param {{start: number}} thing
   */
  usersOf(view, thing) {
    return distinct(this.hopsTo(view, thing).filter(hop => !hop.maybe).map(hop => hop.user));
  }

  /**
   * The stores that several services use.
   * @param {View} view
   */
  sharedStores(view) {
    return this.content.stores.filter(store => this.usersOf(view, store).length > 1);
  }

  /** @param {string} name */
  shipOf(name) {
    return this.services.get(name)?.ship ?? '';
  }

  /** @param {Store} store */
  viaOf(store) {
    return this.content.hops[this.content.starts[store.start].hops?.[0] ?? -1]?.via ?? 'database';
  }

  /** @param {Place} place */
  locate(place) {
    const [file, line] = place.split(':');
    return { file: this.content.files[Number(file)], line };
  }
}
