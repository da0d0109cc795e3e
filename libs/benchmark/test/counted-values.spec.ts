import { InputError } from '@holdout/formats';
import fc from 'fast-check';
import { oneTask, tsv } from './harness.js';

const TASK = { type: 'classification', labels: [1, 2, 3], metrics: ['mcc'] };
const CELLS = ['1', '2', '3', '2.0', ' 1', '-1', '0', '', 'skip'];

const column = fc
  .subarray(CELLS, { minLength: 1, maxLength: 3 })
  .chain((some) => fc.array(fc.constantFrom(...some), { minLength: 11, maxLength: 12 }));

/** The same rows, which a blank line below them keeps from the fast reader. */
const slowly = (file: string) => `${file}\n`;

describe('a plain file of classes, and the same read row by row,', () => {
  it('give one test set', async () => {
    const imported = (ignoreLabels: string[], file: string) =>
      oneTask({ ...TASK, ignoreLabels }, file).then(
        ({ bytes, warnings }) => ({ stored: bytes.toString(), warnings }),
        (error) => {
          if (!(error instanceof InputError)) throw error;
          return error.problems;
        },
      );
    const property = fc.asyncProperty(column, fc.subarray(['skip', '-1']), async (cells, left) => {
      const file = tsv(cells, 'label');
      expect(await imported(left, file)).toEqual(await imported(left, slowly(file)));
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  it('give one outcome', async () => {
    const { send } = await oneTask(TASK, tsv([1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 1, 2], 'label'));
    const statuses = new Set<string>();
    const property = fc.asyncProperty(column, async (cells) => {
      const outcome = await send(tsv(cells));
      statuses.add(outcome.status);
      expect(outcome).toEqual(await send(slowly(tsv(cells))));
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
    expect([...statuses].sort()).toEqual(['rejected', 'scored']);
  });
});
