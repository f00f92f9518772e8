import { disclosure } from '../dom.js';
import { groupBy } from '../model/lists.js';
import { sentence } from '../model/words.js';
import { code, evidenceLines, item, quiet, section, serviceLink } from './parts.js';

/** @import { Shown } from '../model/shown.js' */

/**
 * Lists what could not be read, what is an open question, and what lies outside.
 * @param {Shown} shown
 * @param {LooseEnd[]} ends
 */
export function looseSections(shown, ends) {
  const { texts } = shown.estate.content;
  const settling = (/** @type {LooseEnd} */ end) => `To settle it, ${texts[end.settle].replaceAll('`', '')}.`;
  const render = (/** @type {LooseEnd} */ end) => item(
    [end.service !== shown.view.service && serviceLink(shown, end.service), code(end.known)], '',
    [evidenceLines(shown, end.evidence), texts[end.why] && disclosure(sentence(texts[end.why]), () => quiet(settling(end)))]);
  const ofKind = groupBy(ends, end => (end.kind === 'question' || end.kind === 'external' ? end.kind : 'gap'));
  const unread = 'These lines send or serve something that is known only in part, shown as {...}. The map may lack a connection for each.';
  return [
    section({ id: 'unread', title: 'Could not be read', about: unread, first: 2 }, ofKind.get('gap') ?? [], render),
    section({ id: 'questions', title: 'Needs confirming', first: 2 }, ofKind.get('question') ?? [], render),
    section({ id: 'external', title: 'Outside the estate', first: 2 }, ofKind.get('external') ?? [], render),
  ];
}
