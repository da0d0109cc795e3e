import fc from 'fast-check';
import { jsonPieces } from '../src/commands/audit/print-json.js';

const joined = (value: unknown) => [...jsonPieces(value)].join('');

describe('JSON in pieces', () => {
  it('is what JSON.stringify gives, for any data', () => {
    const property = fc.property(fc.jsonValue(), (value) => {
      const holder = { absent: undefined, value, empty: { absent: undefined } };
      expect(joined(holder)).toBe(JSON.stringify(holder, null, 2));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('cuts a long list into short pieces', () => {
    const value = {
      task: { list: Array.from({ length: 5001 }, (_, id) => ({ id, text: ['a\nb'] })) },
    };
    const whole = JSON.stringify(value, null, 2);
    expect(joined(value)).toBe(whole);
    expect(Math.max(...[...jsonPieces(value)].map(({ length }) => length))).toBeLessThan(
      whole.length / 10,
    );
  });
});
