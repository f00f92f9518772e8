import { changed } from '../model/view.js';
import { count } from '../model/words.js';
import { Scene } from './scene.js';

/** @import { Shown } from '../model/shown.js' */

const MOST_TABLE_USERS = 11;

/**
 * Draws a table of a database, with those who use it.
 * @param {Shown} shown
 * @param {Table} table
 */
export function tableScene(shown, { name, users }) {
  const scene = new Scene(shown);
  const href = changed(shown.view, { from: '', to: '' });
  const target = scene.box({ id: 'table ' + name, shape: 'topic', role: 'target', label: name, detail: 'table', href });
  for (const user of [...users].sort((a, b) => Number(a.maybe ?? false) - Number(b.maybe ?? false)).slice(0, MOST_TABLE_USERS)) {
    const role = user.maybe ? 'maybe' : 'direct';
    const box = Object.assign(scene.service(user.service), { role, detail: user.detail ?? '' });
    Object.assign(scene.line(box, target, 'database'), { role, parties: [user] });
  }
  if (users.length > MOST_TABLE_USERS) scene.captions.push(`Not drawn: ${count(users.length - MOST_TABLE_USERS, 'user')}.`);
  return scene;
}
