import { isDeepStrictEqual } from 'node:util';
import { counted, quote, quoteSome } from '@holdout/formats';
import { expectedOf, type Field } from '../model/fields.js';
import type { Draft } from './draft.js';

const inWords = (field: Field): string =>
  [
    `title ${quote(field.title)}`,
    `takes ${expectedOf(field)}`,
    field.required ? 'required' : 'optional',
    field.onBoard ? 'on the board' : 'for the team and organisers only',
  ].join('; ');

/** Replaces the fields, and says what that means for the answers. No entry changes. */
export function setFields(draft: Draft, fields: Field[]): void {
  const { settings, entries } = draft.state;
  const former = settings.fields;
  settings.fields = fields;
  const answersTo = (name: string): string[] =>
    entries.flatMap(({ answers, dryRun }) => (dryRun ? [] : (answers[name] ?? [])));

  for (const { name } of former.filter((old) => !fields.some((one) => one.name === old.name))) {
    draft.tell('change', 'fields-changed', `The field ${quote(name)} is removed.`);
    const { length } = answersTo(name);
    if (length === 0) continue;
    const message = `The field ${quote(name)} has ${counted(length, 'answer')}, which only results.csv and the teams will still have. To reword a field, keep its name and change its title.`;
    draft.tell('warning', 'answers-kept', message);
  }
  for (const field of fields) {
    const old = former.find(({ name }) => name === field.name);
    if (isDeepStrictEqual(old, field)) continue;
    const change = old ? `changes from (${inWords(old)}) to` : 'is added';
    const message = `The field ${quote(field.name)} ${change} (${inWords(field)}).`;
    draft.tell('change', 'fields-changed', message);
    tellOfAnswers(draft, field, old, answersTo(field.name));
  }
  const order = (some: Field[], others: Field[]): string =>
    some.flatMap(({ name }) => (others.some((one) => one.name === name) ? name : [])).join();
  if (order(former, fields) !== order(fields, former))
    draft.tell('change', 'fields-changed', 'The order of the fields changes.');
}

function tellOfAnswers(draft: Draft, field: Field, old: Field | undefined, given: string[]): void {
  const name = quote(field.name);
  if (field.onBoard && !old?.onBoard && given.length > 0) {
    const message = `The field ${name} has ${counted(given.length, 'answer')} that the board did not show, and now will.`;
    draft.tell('irreversible', 'answers-shown', message);
  }
  const stale = given.filter((one) => field.type !== 'text' && !field.choices.includes(one));
  const lost = old?.choices.filter((choice) => stale.includes(choice)) ?? [];
  if (stale.length > 0) {
    const message = `The field ${name} has ${counted(stale.length, 'answer')} outside its choices${lost.length > 0 ? ` (${quoteSome(lost)})` : ''}. Entries keep those until their teams change them, and no filter finds them.`;
    draft.tell('warning', 'answers-kept', message);
  }
  if (field.required && !old?.required && draft.state.entries.length > 0) {
    const message = `From now on, a submission that does not answer ${name} is refused, as is any from a holdout command that has no --field. Earlier entries stay.`;
    draft.tell('warning', 'field-required', message);
  }
}
