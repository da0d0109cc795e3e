import fc from 'fast-check';
import { parseRecords, readRecords } from '../src/tables/quoted-records.js';

const SPACES = [...Array(0x10000).keys()]
  .map((code) => String.fromCharCode(code))
  .filter((one) => /[\s\x85\u180e\u200b]/.test(one) && one !== '\r');

const piece = fc.oneof(
  { arbitrary: fc.constantFrom('a', 'é', '😀', '|', '|', '\n', ' ', '""', ','), weight: 20 },
  { arbitrary: fc.constantFrom(...SPACES), weight: 3 },
  { arbitrary: fc.constantFrom('"', '"', '"', '\ud800'), weight: 1 },
);
const text = fc.string({ unit: piece, maxLength: 4 });
const cell = fc.oneof(
  text.map((one) => one.replaceAll('""', '')),
  text.map((one) => `"${one}"`),
);
const file = fc
  .array(fc.tuple(cell, fc.constantFrom('|', '|', '\n')), { maxLength: 8 })
  .chain((cells) => fc.constantFrom(cells.flat(), cells.flat().slice(0, -1)))
  .map((pieces) => pieces.join(''));

function recordsOf(read: typeof readRecords, content: string, delimiter: string) {
  const records: string[][] = [];
  const isSound = read(content, delimiter, (cells) => records.push(cells));
  // Blank lines at the end are no rows, and move none.
  while (records.at(-1)?.join() === '') records.pop();
  return { isSound, records };
}

it('splits quoted records as the general reader alone does', () => {
  const property = fc.property(file, fc.constantFrom(',', ';', '\t', ' '), (form, delimiter) => {
    const content = form.replaceAll('|', delimiter);
    expect(recordsOf(readRecords, content, delimiter)).toEqual(
      recordsOf(parseRecords, content, delimiter),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
