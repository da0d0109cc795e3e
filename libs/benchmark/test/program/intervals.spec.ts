import { compareScores, finderInDownload, finderInTestSet, type Outcome } from '@holdout/benchmark';
import { DEFAULT_LIMITS } from '@holdout/formats';
import { UNBOUNDED } from '@holdout/metrics';
import { describeWithSandbox } from '@holdout/testing';
import { codes, oneTask, publicRows, randomOf, sourceOf } from '../harness.js';
import { accuracy, csv, examples, folderOf, inFolder, programTask } from './programs.js';

const SIZE = 400;
const LABELS = randomOf('labels', SIZE).map((value) => (value < 0.5 ? 'x' : 'y'));
/** Right in three rows of four, but for the first `spoilt`. */
const predicted = (spoilt = 0) =>
  LABELS.map((label, row) => (row % 4 === 3 || row < spoilt ? 'z' : label));
/** The half-width for an accuracy of 0.75 by the normal approximation. */
const HALF_WIDTH = 1.96 * Math.sqrt((0.75 * 0.25) / SIZE);

const withRows = (script: string, { task = {}, ...rest }: any = {}) =>
  programTask(script, { gold: csv(LABELS), task: { rows: { id: 'id' }, ...task }, ...rest });

const halfWidth = ({ result }: Outcome) =>
  (result!.score.interval[1] - result!.score.interval[0]) / 2;

describeWithSandbox('a program with rows', () => {
  it('gets a jackknife, and the right score for rows in any order', async () => {
    const { submit, runs } = await withRows(accuracy());
    const [header, ...rows] = csv(predicted()).trim().split('\n');
    const outcome = await submit({ 'p.csv': [header, ...rows.reverse()].join('\n') });
    expect(outcome.result?.score.median).toBe(0.75);
    // Twenty groups know a width to about a sixth.
    expect(halfWidth(outcome) / HALF_WIDTH).toBeGreaterThan(0.7);
    expect(halfWidth(outcome) / HALF_WIDTH).toBeLessThan(1.45);
    expect([runs.length, outcome.programLogs.length, outcome.findings]).toEqual([21, 1, []]);
  });

  it("needs one run if it gives each example's value, even for a rounded score", async () => {
    const { submit, runs } = await withRows(accuracy(examples(), 2));
    const outcome = await submit({ 'p.csv': csv(predicted(1)) });
    expect([outcome.result?.score.median, runs.length, outcome.findings]).toEqual([0.75, 1, []]);
    expect(halfWidth(outcome) / HALF_WIDTH).toBeCloseTo(1, 1);
  });

  it.each([
    [examples('right / 2'), 'do not average'],
    [examples('(NR == 5 ? "NaN" : right)'), 'not a finite number'],
    [`if (NR > 2) ${examples()}`, 'one line for each'],
  ])('says why it did not use the values of %s', async (then, reason) => {
    const { submit } = await withRows(accuracy(then));
    const { findings } = await submit({ 'p.csv': csv(predicted()) }, { programMilliseconds: 0 });
    expect(findings).toMatchObject([
      { code: 'examples-unused', message: expect.stringContaining(reason) },
      { code: 'no-interval', message: expect.stringContaining('ran out') },
    ]);
  });

  it('pairs an entry that has such values with one that has none', async () => {
    const { submit } = await withRows(accuracy(`if ($4 != "w") ${examples()}`));
    const a = await submit({ 'p.csv': csv(predicted()) });
    const b = await submit({ 'p.csv': csv(predicted(16).with(0, 'w')) });
    expect([codes(a.findings), codes(b.findings)]).toEqual([[], ['examples-unused']]);
    // Unpaired, a difference of 0.03 would have a half-width of 0.06.
    const { difference, significant } = compareScores(a.resampled, b.resampled, 'median');
    expect([difference, significant]).toEqual([expect.closeTo(0.03, 10), true]);
  });

  it.each([
    ['fails on subsets', `[ $(wc -l < $1/gold.csv) -gt ${SIZE} ] || exit 1; ${accuracy()}`, 2],
    ['rounds its score', accuracy('', 2), 1],
  ])('keeps its score, with no interval, if it %s', async (_, script, logs) => {
    const { result, findings, programLogs } = await (
      await withRows(script)
    ).submit({ 'p.csv': csv(predicted()) });
    expect(result?.score).toMatchObject({ median: 0.75, interval: [-UNBOUNDED, UNBOUNDED] });
    expect([codes(findings), programLogs.length]).toEqual([['no-interval'], logs]);
  });

  it('gives the runs for the public score no private row', async () => {
    const { submit, runs, testSet } = await withRows(accuracy(), { top: { feedback: 'sealed' } });
    const { result } = await submit({ 'p.csv': csv(predicted()) }, { bases: ['public'] });
    const rows = publicRows(testSet).flatMap((isPublic, row) => (isPublic ? row : []));
    const seen = runs.flatMap((run) =>
      Object.values(inFolder(run, 'input')).join().match(/r\d+/g)!,
    );
    expect(new Set(seen)).toEqual(new Set(rows.map((row) => `r${row}`)));
    expect(result?.score.median).toBeCloseTo(
      rows.filter((row) => row % 4 < 3).length / rows.length,
      12,
    );
  });

  it('follows the columns of clusters and of the split', async () => {
    const cells = LABELS.map(
      (label, row) => `${label},d${row % 6},${row % 2 ? 'private' : 'public'}`,
    );
    const { submit, runs } = await withRows('echo score: 1 > $3/scores.txt', {
      gold: csv(cells, 'id,label,doc,usage'),
      task: { columns: { cluster: 'doc', split: 'usage' } },
    });
    await submit({ 'p.csv': csv(predicted()) }, { bases: ['private'] });
    const documents = runs.map((run) =>
      [...new Set(run['input/ref/gold.csv'].match(/d\d/g))].join(),
    );
    expect(documents.toSorted()).toEqual(['d1,d3', 'd1,d3,d5', 'd1,d5', 'd3,d5']);
  });
});

describe("a program's labels", () => {
  it('are found in another phase and in a download, though its inputs are not', async () => {
    const texts = LABELS.map((_, row) => `text ${row}`);
    const gold = csv(
      LABELS.map((label, row) => `${texts[row]},${label}`),
      'id,text,label',
    );
    const { testSet } = await withRows('', { gold });
    const builtIn = await oneTask(
      { type: 'classification', labels: ['x', 'y'], metrics: ['accuracy'] },
      gold,
    );
    expect(await finderInTestSet(builtIn.testSet)(testSet)).toHaveLength(1);
    const inDownload = async (text: string) =>
      (await finderInDownload(sourceOf('d.csv', text), DEFAULT_LIMITS))(testSet);
    expect(await inDownload(csv(LABELS))).toHaveLength(1);
    expect(await inDownload(csv(texts, 'id,text'))).toEqual([]);
  });

  it('are the same without rows only if the files are', async () => {
    const [a, b, c] = await Promise.all(['1', '1', '2'].map((gold) => programTask('', { gold })));
    expect([b, c].map(({ testSet }) => finderInTestSet(a.testSet)(testSet))).toMatchObject([
      [{ task: 'T' }],
      [],
    ]);
  });

  it('bring a warning under `sealed` if other gold files are not split', async () => {
    const { warnings } = await withRows('', {
      gold: await folderOf({ 'gold.csv': csv(LABELS), 'more.csv': '' }),
      task: { gold: 'ref', rows: { id: 'id', file: 'gold.csv' } },
      top: { feedback: 'sealed' },
    });
    expect(codes(warnings)).toEqual(['unsplit-gold', 'small-split']);
  });
});
