import { disclosure, el, folded } from '../dom.js';
import { distinct, groupBy } from '../model/lists.js';
import { passes } from '../model/view.js';
import { code, evidenceLines, item, quiet, serviceHeading, whoUses } from './parts.js';

/** @import { Child } from '../dom.js' */
/** @import { Shown } from '../model/shown.js' */

/** A title, and what a user does with a field. @type {Record<string, [string, string]>} */
const PARTS = {
  query: ['Query parameters', 'sends it'], request: ['Request fields', 'sends it'],
  response: ['Response fields', 'reads it'], message: ['Message fields', 'reads it'],
};

/** @param {Shown} shown @param {Payload[]} bodies */
export function fieldSections(shown, bodies) {
  const received = shown.subject.kind === 'topic' ? 'message' : 'response';
  return [
    bodies.map(body => {
      const fields = shown.estate.content.fields[body.fields];
      return (fields.length > 0 || body.open) && el('section', { className: `fields ${body.part}` },
        el('h2', {}, PARTS[body.part][0], body.part === 'message' && el('span', {}, body.service)),
        fieldList(shown, body, fields, '', body.uses?.[''] ?? -1),
        body.open && quiet(fields.length ? 'There may be more than could be read.' : 'They could not be read.'));
    }),
    !bodies.some(body => body.part === received) && el('section', {}, el('h2', {}, PARTS[received][0]), quiet('None was read.')),
  ];
}

/** @param {Shown} shown @param {Payload} body @param {Field[]} fields @param {string} prefix @param {number} inherited @returns {Child} */
function fieldList(shown, body, fields, prefix, inherited) {
  const { content } = shown.estate;
  const used = fields.map(field => {
    const path = prefix + field.name;
    const at = body.uses && Object.hasOwn(body.uses, path) ? body.uses[path] : inherited;
    const all = content.uses[at] ?? [];
    const uses = all.filter(use => passes(shown.view, use));
    const sure = distinct(uses.filter(use => !use.maybe).map(use => use.service));
    return { field, path, at, uses, sure, isHidden: all.length > uses.length };
  });
  return folded(used.sort((a, b) => b.sure.length - a.sure.length), ({ field, path, at, uses, sure, isHidden }) => {
    const kind = [field.type !== 'unknown' && field.type, field.required && 'required'];
    const summary = [
      el('span', {}, code(field.name), ' ', el('span', { className: 'quiet' }, kind.filter(Boolean).join(', '))),
      whoUses(uses, isHidden ? 'filtered out' : 'no use seen'),
    ];
    return disclosure(summary, () => [
      evidenceLines(shown, field.evidence),
      field.values && quiet(`One of ${field.values.join(', ')}.`),
      folded([...groupBy(uses, use => use.service)], ([service, own]) => {
        const isSure = sure.includes(service);
        const lines = own.filter(use => !isSure || !use.maybe).flatMap(use => use.evidence);
        return item(serviceHeading(shown, service), isSure ? PARTS[body.part][1] : 'maybe', evidenceLines(shown, lines));
      }, 6),
      field.within !== undefined && fieldList(shown, body, content.fields[field.within], path + '.', at),
    ]);
  }, 8);
}
