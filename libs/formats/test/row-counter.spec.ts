import fc from 'fast-check';
import { mostRowsIn, RowCounter } from '../src/text/row-counter.js';

function count(text: string, isJson: boolean, step: number) {
  const [counter, bytes] = [new RowCounter(isJson), Buffer.from(text)];
  for (let at = 0; at < bytes.length; at += step) counter.add(bytes.subarray(at, at + step));
  return counter;
}

const steps = fc.integer({ min: 1, max: 50 });
const lineEnds = fc.constantFrom('\n', '\r\n', '\r');
const cells = fc.string({ unit: fc.constantFrom(...'a上,"\\[]{}\n\r') });

it('counts the rows of a CSV file, whatever is in its quotes and however it is cut', () => {
  const property = fc.property(fc.array(fc.array(cells)), lineEnds, steps, (rows, end, step) => {
    const quoted = (cell: string) => `"${cell.replaceAll('"', '""')}"`;
    const text = rows.map((row) => row.map(quoted).join() + end).join('');
    const { rows: counted, longest } = count(text, false, step);
    expect(counted).toBe(rows.length);
    expect(longest).toBe(Math.max(...text.split(/[\r\n]/).map((line) => Buffer.byteLength(line))));
  });
  fc.assert(property, { seed: 1 });
});

it('counts the lines of JSON, or the commas of its longest array or object', () => {
  const { list } = fc.letrec((tie) => ({
    list: fc.oneof(fc.array(tie('item')), fc.dictionary(cells, tie('item'))),
    item: fc.oneof({ maxDepth: 2 }, cells, fc.nat(), tie('list')),
  }));
  const commas = (value: unknown): number =>
    typeof value === 'object' && value
      ? Math.max(0, Object.keys(value).length - 1, ...Object.values(value).map(commas))
      : 0;
  const property = fc.property(fc.array(list), fc.nat(2), steps, (values, indent, step) => {
    const text = values.map((value) => `${JSON.stringify(value, null, indent)}\n`).join('');
    expect(count(text, true, step).rows).toBe(Math.max(values.length, ...values.map(commas)));
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

it('never counts more than the quick bound, in any text', () => {
  const property = fc.property(cells, fc.boolean(), steps, (text, isJson, step) => {
    expect(count(text, isJson, step).rows).toBeLessThanOrEqual(
      mostRowsIn(Buffer.from(text), isJson),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
