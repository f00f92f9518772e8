import { impactScene } from './impact.js';
import { overviewScene } from './overview.js';
import { Scene } from './scene.js';
import { tableScene } from './table.js';

/** @import { Shown } from '../model/shown.js' */

/** @param {Shown} shown */
export function sceneOf(shown) {
  const { answer, subject, view, edges } = shown;
  if (answer) return impactScene(shown, answer);
  if (subject.kind === 'table') return tableScene(shown, subject.table);
  if (subject.kind === 'unknown') return new Scene(shown);
  const overview = overviewScene(shown);
  const plain = view.from && !overview.between(view.from, view.to) && overview.plainer?.();
  if (plain && plain.between(view.from, view.to)) return plain;
  const named = edges.filter(edge => edge.from === view.from && edge.to === view.to);
  if (!named.length || overview.between(view.from, view.to)) return overview;
  const pair = new Scene(shown);
  for (const edge of named) pair.line(pair.service(edge.from), pair.service(edge.to), edge.via).edges.push(edge);
  return pair;
}
