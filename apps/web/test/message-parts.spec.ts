import { partsOf } from '../src/ui/message-parts.js';

const [DEADLINE, JUST_AFTER] = ['2027-03-15T12:00:00.000Z', '2027-03-15T12:00:04.120Z'];

it.each([
  [`It resets at ${DEADLINE}.`, ['It resets at ', { at: DEADLINE, seconds: false }, '.']],
  [
    `Closed ${DEADLINE}, came ${JUST_AFTER}.`,
    ['Closed ', { at: DEADLINE, seconds: true }, ', came ', { at: JUST_AFTER, seconds: true }, '.'],
  ],
  ['Choose it (in a terminal: `--column NAME`).', ['Choose it', '.']],
  ['Write `{"id": 1}`.', ['Write ', { code: '{"id": 1}' }, '.']],
])('words %s for the site', (message, parts) => expect(partsOf(message)).toEqual(parts));

it.each([
  'It must be a time such as 2027-03-15T23:59:59Z.',
  `The label "${DEADLINE}" is unknown.`,
  'The labels "`a" and "b`" are unknown.',
  'The team "x (in a terminal: y)" is full.',
])('leaves %s as it is', (message) =>
  expect(
    partsOf(message)
      .filter((part) => typeof part === 'string')
      .join(''),
  ).toBe(message),
);
