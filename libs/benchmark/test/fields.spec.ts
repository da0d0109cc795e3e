import { parseDefinition } from '@holdout/benchmark';

const START =
  'slug: a\ntitle: A\nfeedback: full\ntasks: [{ name: t, type: regression, gold: g.csv, metrics: pearson }]\n';
const fieldsOf = (yaml: string) => parseDefinition(`${START}fields: ${yaml}`).fields;

it.each([
  ['{ name: a }', { title: 'a', type: 'text', choices: [], required: false, onBoard: true }],
  [
    '{ name: a, question: "Why?", required: yes, onBoard: No }',
    { title: 'Why?', required: true, onBoard: false },
  ],
  ['{ name: a, type: yes/no }', { type: 'yes-no', choices: ['yes', 'no'] }],
  ['{ name: a, type: boolean }', { type: 'yes-no' }],
  ['{ name: a, choices: [Yes, No] }', { type: 'yes-no', choices: ['yes', 'no'] }],
  ['{ name: a, choices: [true, false] }', { type: 'yes-no', choices: ['yes', 'no'] }],
  [
    '{ name: a, choices: [yes, no, 1.10, 007] }',
    { type: 'choice', choices: ['yes', 'no', '1.10', '007'] },
  ],
])('reads the field %s', (yaml, field) => {
  expect(fieldsOf(`[${yaml}]`)).toMatchObject([field]);
});

it('has no fields where the list is empty', () => {
  expect([fieldsOf('[]'), fieldsOf('')]).toEqual([undefined, undefined]);
});

it.each([
  ['{ name: used data }', 'Put the wording in `title`'],
  ['{ name: constructor }', 'reserved'],
  ['{ name: a }, { name: A }', 'An earlier one has this name'],
  ['{ name: a, title: T }, { name: b, title: T }', 'An earlier field has this title'],
  ['{ name: a, type: choice }', 'List from 1 to 100 choices'],
  ['{ name: a, type: text, choices: [x] }', 'A text field has no choices'],
  ['{ name: a, choices: [x, X] }', '"X" is there twice'],
  ['{ name: a, type: number }', 'one of text, choice, yes-no'],
  [Array.from({ length: 21 }, (_, at) => `{ name: f${at} }`).join(), '20 fields at most'],
])('refuses the fields %s', (yaml, message) => {
  expect(() => fieldsOf(`[${yaml}]`)).toThrow(message);
});
