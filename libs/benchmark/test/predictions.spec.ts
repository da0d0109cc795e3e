import { parseDefinition, validateSubmission } from '@holdout/benchmark';
import { DEFAULT_LIMITS } from '@holdout/formats';
import fc from 'fast-check';
import {
  benchmarkOf,
  bundleOf,
  CLASSES,
  codes,
  cycle,
  NLI,
  NUMBERS,
  oneTask,
  presetTask,
  tsv,
  yamlOf,
} from './harness.js';

const [E, N, C] = NLI;
const nli = () => oneTask(CLASSES, tsv([E, N, C, E], 'label'));
const binary = () =>
  oneTask({ ...CLASSES, labels: [0, 1], labelAliases: { yes: 1 } }, tsv([1, 0, 0, 1], 'label'));
const named = () => oneTask(CLASSES, `id,label\nq7,${E}\nq1,${N}\nq3,${C}\nq2,${E}`);
const numbers = () => oneTask(NUMBERS, tsv([1, 2, 3, 4], 'label'));
const ranged = () => oneTask({ ...NUMBERS, range: [0, 5] }, tsv([1, 2, 3, 4], 'label'));

describe('predictions', () => {
  // Each file has the first three right and the last wrong.
  it.each([
    [binary, tsv([1, 0, 0, 0]), []],
    [binary, 'pred;idx\n0;3\n1;0\n0;2\n0;1', []],
    [binary, '3\t0\n0\t1\n1\t0\n2\t0', []],
    [binary, '1.000000000000000000e+00\n0.0\n0\n-0.0\n', []],
    [binary, 'ID, Label\n0.0, YES \n1.000000000000000000e+00, 0\n2.0, 0\n3.0, 0', []],
    [binary, ',prediction\n3,0\n0,1\n1,0\n2,0', []],
    [binary, ',0\n0,1\n1,0\n2,0\n3,0', []],
    [binary, ',id,label,prediction\n0,3,1,0\n1,0,1,1\n2,1,0,0\n3,2,0,0', []],
    [binary, 'index,id,prediction\n0,71,1\n1,72,0\n2,73,0\n3,74,0', []],
    [binary, 'Predictions\nScore:\t81\n\n' + tsv([1, 0, 0, 0]), []],
    [binary, 'text,prediction\na,1\nb,0\nc,0\nd,0', ['joined-by-position']],
    [binary, 'id,label,bert\n0,1,1\n1,0,1\n2,0,1\n3,0,1', ['column-assumed']],
    [nli, tsv([' Entailment', 'NEUTRAL', C, C]), []],
    [named, `id,prediction\nq1,${N}\nq2,${C}\nq3,${C}\nq7,${E}`, []],
    [named, `guid,prediction\nq1,${N}\nq2,${C}\nq3,${C}\nq7,${E}`, []],
    [named, [E, N, C, C].join('\n'), ['joined-by-position']],
    [named, `,prediction\n0,${E}\n1,${N}\n2,${C}\n3,${C}`, ['joined-by-position']],
  ])('score as the clean file does (%#)', async (benchmark, file, warnings) => {
    const outcome = await (await benchmark()).send(file);
    expect([outcome.problems, codes(outcome.warnings)]).toEqual([[], warnings]);
    expect(outcome.result?.score.median).toBe(75);
  });

  // Deviations -1.5, -0.5, 0.5, 1.5 against -1.5, 0.5, -0.5, 1.5: r = 4 / 5.
  it.each([
    [numbers, tsv([0.5, 2.5, 1.5, 3.5])],
    [numbers, 'index;score\n0;0,5\n1;2,5\n2;1,5\n3;3,5'],
    [numbers, 'index,prediction\n0,"0,5"\n1,"2,5"\n2,"1,5"\n3,"3,5"'],
    [numbers, 'prediction\n0,1\n0,3\n0,2\n0,4'],
    [numbers, tsv(['−1', '1e0', '0', '+2.'])],
    [ranged, tsv(['1,125', '3,125', '2,125', '4,125'])],
  ])('are read as numbers (%#)', async (benchmark, file) => {
    expect((await (await benchmark()).send(file)).result?.score.median).toBeCloseTo(80, 9);
  });

  it('may number named classes where the benchmark declares how', async () => {
    const { send } = await oneTask(
      { ...CLASSES, labelAliases: { 0: C, 1: E, 2: N } },
      tsv(NLI, 'label'),
    );
    expect((await send(tsv([1, '2.0', 0]))).result?.score.median).toBe(100);
  });

  it('may have a label that is also the name of a column', async () => {
    const { send } = await oneTask(
      { ...CLASSES, labels: ['en', 'id'] },
      tsv(['en', 'id'], 'label'),
    );
    expect((await send('0\ten\n1\tid')).result?.score.median).toBe(100);
  });

  it.each([
    ['predict_results_mnli.txt', 'predict_results_mnli-mm.txt'],
    ['mnli_matched.csv', 'mnli_mismatched.csv'],
  ])('are found for MNLI in %s and %s', async (matched, mismatched) => {
    const names = ['MNLI-m', 'MNLI-mm'];
    const { phases } = parseDefinition(yamlOf({ preset: 'glue-dev-8' }));
    const tasks = phases[0].tasks.map((task) => ({ ...task, size: 3, ids: null }));
    const bundle = bundleOf({ [matched]: tsv(NLI), [mismatched]: tsv(NLI) });
    const track = { name: 'mnli', tasks: names };
    const { files, problems } = await validateSubmission(
      { seeds: 1, tasks },
      track,
      [bundle],
      DEFAULT_LIMITS,
    );
    expect([problems, files.map(({ file }) => file)]).toEqual([[], [matched, mismatched]]);
  });

  it('outside the range are scored unclipped, with a warning', async () => {
    const { result, warnings } = await (await ranged()).send(tsv([-10, 10, 0, 20]));
    expect(result?.score.median).toBeCloseTo(80, 9);
    expect(warnings).toMatchObject([
      { code: 'out-of-range', line: 2, message: expect.stringContaining('3 values') },
    ]);
  });
});

describe('a message, not a guess', () => {
  it.each([
    ['class-numbers', 2, nli, tsv([0, 1, 2, 0]), 'Write the names'],
    ['class-numbers', 2, nli, tsv(cycle(['LABEL_0'], 4)), '"LABEL_0"'],
    ['probabilities', 3, binary, tsv([1, 0.25, 0.5, 0]), '"0.25"'],
    ['probabilities', 2, nli, tsv(cycle(['[0.1, -2.5, 0.3]'], 4)), 'logits'],
    ['probabilities', undefined, nli, '0.1\t0.2\t0.7\n'.repeat(4), 'logits'],
    ['unknown-label', 3, nli, tsv([E, 'nuetral', C, E]), 'Did you mean "neutral"?'],
    ['unknown-label', 5, binary, tsv([0, 1, 0, 2]), 'one of "0", "1"'],
    ['unknown-label', 2, binary, tsv(['NaN', 1, 0, 1]), '"NaN"'],
    ['unknown-label', 2, binary, tsv(['constructor', 1, 0, 1]), '"constructor"'],
    [
      'unknown-label',
      2,
      binary,
      tsv(['\x1b[2J' + 'x'.repeat(999), 1, 0, 1]),
      `"\\u{1b}[2J${'x'.repeat(56)}…"`,
    ],
    ['empty-value', 4, binary, tsv([0, 1, '', 1]), 'no value'],
    ['empty-value', 4, numbers, tsv([0, 1, ' ', 1]), 'no value'],
    ['not-a-number', 3, numbers, tsv([1, 'nan', 3, 4]), '"nan"'],
    ['not-a-number', 3, numbers, tsv([1, '1e999', 3, 4]), 'finite'],
    ['ambiguous-number', 2, numbers, tsv(['1,250', 900, '2,500', 4]), 'thousands'],
    ['ambiguous-number', 3, numbers, tsv(['1.250', '9,5', 3, 4]), 'thousands'],
    ['missing-ids', undefined, binary, tsv([0, 1]), `2 of T's 4 ids: "2", "3"`],
    [
      'unknown-ids',
      6,
      binary,
      tsv(cycle([0], 12)),
      '8 ids of this file: "4", "5", "6", "7", "8" and 3 more',
    ],
    ['repeated-ids', 6, binary, tsv([0, 1, 0, 1]) + '2\t0', '1 row: "2"'],
    ['ids-from-one', undefined, binary, tsv([0, 1, 0, 1], 'prediction', 1), 'Subtract 1'],
    ['wrong-row-count', undefined, binary, '0\n0\n1\n0\n1', 'If the first line is a header'],
    ['ragged-row', 3, numbers, 'index,prediction\n0,1\n1,2,5\n2,3\n3,4', '3 cells'],
    ['missing-column', undefined, binary, tsv(cycle(['a'], 4), 'text'), '"index", "text"'],
    ['missing-column', undefined, binary, 'row,note\n0,a\n1,a\n2,a\n3,a', '"row", "note"'],
    ['missing-column', undefined, binary, '0,1,1\n1,1,1\n2,1,1\n3,1,1', 'no header'],
    ['ambiguous-column', undefined, numbers, 'label,score\n1,1\n2,2\n3,3\n4,4', '"label", "score"'],
    [
      'ambiguous-column',
      undefined,
      binary,
      'index,idx,pred\n0,1,0\n1,0,1\n2,2,0\n3,3,1',
      'different ids',
    ],
    ['ambiguous-column', undefined, binary, 'row,pred\n1,0\n0,1\n2,0\n3,1', 'another order'],
    ['empty-file', undefined, binary, '\n', 'is empty'],
  ])('%s (%#)', async (code, line, benchmark, file, words) => {
    const { status, result, problems } = await (await benchmark()).send(file);
    expect(problems.map(({ columns: _, ...problem }) => problem)).toEqual([
      { code, file: 'T.tsv', line, message: expect.stringContaining(words) },
    ]);
    expect([status, result]).toEqual(['rejected', null]);
  });

  it('lists the first 20 problems of a file and counts the rest', async () => {
    const { send } = await oneTask(CLASSES, tsv(cycle(NLI, 50), 'label'));
    const { problems } = await send(tsv(cycle(['what'], 49)));
    expect(codes(problems)).toEqual([
      'missing-ids',
      ...cycle(['unknown-label'], 19),
      'more-problems',
    ]);
    expect(problems[20].message).toContain('30 more problems');
  });

  it('sees swapped MNLI files from the manifest alone', async () => {
    const tasks = ['MNLI-m', 'MNLI-mm'].map((name) => ({ ...CLASSES, name, gold: name }));
    const gold = { 'MNLI-m': tsv(cycle(NLI, 5), 'label'), 'MNLI-mm': tsv(cycle(NLI, 7), 'label') };
    const { testSet, track } = await benchmarkOf({ tasks }, gold);
    const bundle = bundleOf({
      'MNLI-m.tsv': tsv(cycle(NLI, 7)),
      'MNLI-mm.tsv': tsv(cycle(NLI, 5)),
    });
    const { problems } = await validateSubmission(
      testSet.manifest,
      track,
      [bundle],
      DEFAULT_LIMITS,
    );
    expect(codes(problems)).toEqual(['swapped-files', 'swapped-files']);
  });

  it.each([
    ['RTE', 277, 3000, 'wrong-split', 'Send predictions for the dev set'],
    ['RTE', 3000, 277, 'wrong-split', 'Send predictions for the test set'],
    ['QNLI', 5463, 5740, 'old-release', 'older release'],
  ])("knows %s's sizes: %d rows due and %d sent", async (task, due, sent, code, words) => {
    const { submit } = await presetTask(task, tsv(cycle([E], due), 'label'));
    const { problems } = await submit({ [`${task}.tsv`]: tsv(cycle([E], sent)) });
    expect(problems).toMatchObject([{ code, message: expect.stringContaining(words) }]);
  });

  it("warns that Hugging Face's QNLI file may be for the other split", async () => {
    const { submit } = await presetTask('QNLI', tsv(cycle([E], 5463), 'label'));
    const file = tsv(cycle([E], 5463));
    expect(codes((await submit({ 'predict_results_qnli.txt': file })).warnings)).toEqual([
      'possibly-wrong-split',
    ]);
    expect((await submit({ 'QNLI.tsv': file })).warnings).toEqual([]);
  });

  it('never throws, however a file is damaged', async () => {
    const benchmarks = await Promise.all([binary(), named(), numbers()]);
    const piece = fc.constantFrom(
      ...'\t\t,;\n\n\r" 0011234',
      'index',
      'id',
      'prediction',
      'label',
      'q1',
      '1e308',
      '0.5',
      E,
    );
    const anyFile = fc.asyncProperty(
      fc.array(piece, { maxLength: 30, size: 'max' }),
      async (pieces) => {
        for (const { send } of benchmarks) {
          const { problems, result } = await send(pieces.join(''));
          expect(problems.length > 0 || Number.isFinite(result?.score.median)).toBe(true);
        }
      },
    );
    await fc.assert(anyFile, { seed: 1, numRuns: 500 });
  });
});
