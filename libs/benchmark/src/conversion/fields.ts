import { isDeepStrictEqual } from 'node:util';
import type { Field } from '@holdout/rules';
import type { Section } from './section.js';

// The questions that a platform asks of each submission. Their names are made plain later.

/** Codabench's `fact_sheet`. */
export function readFactSheet(sheet: Section): Field[] {
  return sheet.names().flatMap((name): Field[] => {
    const question = sheet.section(name);
    if (question.names().length === 0) return [];
    question.skip('key');
    const [kind, choices] = [question.text('type'), question.texts('selection')];
    const type = kind === 'checkbox' ? 'yes-no' : kind === 'select' ? 'choice' : 'text';
    const [required = false, onBoard = false] = ['is_required', 'is_on_leaderboard'].map((key) =>
      question.flag(key),
    );
    return [{ name, title: question.text('title') ?? name, type, choices, required, onBoard }];
  });
}

/** EvalAI's `submission_meta_attributes`. It has them for each phase, and Holdout for the benchmark. */
export function readMetaAttributes(phases: Section[]): Field[] {
  const KEY = 'submission_meta_attributes';
  const ofPhases = phases.map((phase) => phase.list(KEY).map(readAttribute));
  const all = ofPhases.flat();
  const differing = ofPhases.findIndex((fields) => !isDeepStrictEqual(fields, ofPhases[0]));
  if (differing >= 0) {
    const message =
      'Every phase has the same `fields` here. One is required only if each phase required it.';
    phases[differing].notes.add('changed', phases[differing].key(KEY), message);
  }
  const names = new Set(all.map(({ name }) => name));
  const groups = [...names].map((name) => all.filter((field) => field.name === name));
  return groups.map((same) => ({
    ...same[0],
    choices: [...new Set(same.flatMap(({ choices }) => choices))],
    required: same.filter(({ required }) => required).length >= phases.length,
  }));
}

function readAttribute(attribute: Section): Field {
  const [name = 'field', kind] = [attribute.text('name'), attribute.text('type')];
  if (kind === 'checkbox') {
    const message = 'A field has one answer, so this choice of several became a text field.';
    attribute.notes.add('changed', attribute.key('type'), message);
  }
  const description = attribute.text('description');
  return {
    name,
    title: description ? `${name}: ${description}` : name,
    type: kind === 'boolean' ? 'yes-no' : kind === 'radio' ? 'choice' : 'text',
    choices: attribute.texts('options'),
    required: attribute.flag('required') ?? false,
    onBoard: true,
  };
}
