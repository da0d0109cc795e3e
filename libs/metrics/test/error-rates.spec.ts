import { score } from '@holdout/metrics';
import fc from 'fast-check';
import { expectClose, readFixture } from './cases.js';

it.each(readFixture('speech-edge-cases.json'))(
  '$name',
  ({ gold, predictions, expected, ...edge }) => {
    if (edge.metric === 'ter') {
      const references = predictions.map((_: string, row: number) =>
        gold.map((set: any) => set[row]),
      );
      const found = score('ter', references, predictions, {
        lowercase: !edge.options.case_sensitive,
      });
      expectClose(100 * found!, expected.score);
    } else {
      for (const id of ['wer', 'cer']) expectClose(score(id, gold, predictions), expected[id]);
    }
  },
);

it('counts the edits of the plain table, in texts of several strips of 32', () => {
  function plain(a: string, b: string) {
    let row = [...Array(b.length + 1).keys()];
    for (let i = 0; i < a.length; i++) {
      const next = [i + 1];
      for (let j = 0; j < b.length; j++)
        next.push(Math.min(row[j] + Number(a[i] !== b[j]), row[j + 1] + 1, next[j] + 1));
      row = next;
    }
    return row[b.length];
  }
  const text = fc.string({
    unit: fc.constantFrom(...'abc'),
    minLength: 1,
    maxLength: 140,
    size: 'max',
  });
  fc.assert(
    fc.property(text, text, (a, b) => expectClose(score('cer', [a], [b]), plain(a, b) / a.length)),
    { seed: 1, numRuns: 200 },
  );
});
