import { compareScores, sliceKey } from '@holdout/benchmark';
import { describeWithReference, readReference, readReferenceJson } from '@holdout/testing';
import {
  benchmarkOf,
  codes,
  NUMBERS,
  oneTask,
  publicRows,
  randomOf,
  SPLIT_KEY,
  tsv,
} from '../harness.js';

const BINARY = { type: 'classification', labels: [0, 1], metrics: ['accuracy'] };
const goldOf = (rows: object[]) =>
  rows.map((row, id) => `${JSON.stringify({ id, ...row })}\n`).join('');
const halfWidth = ({ interval: [low, high] }: any) => (high - low) / 2;
const times = <Item>(length: number, make: (at: number) => Item) =>
  Array.from({ length }, (_, at) => make(at));

describe('a slice on which a correlation is undefined', () => {
  const gold = goldOf([1, 2, 3, 4, 5].map((label, at) => ({ label, genre: 'aaabb'[at] })));
  const task = { ...NUMBERS, columns: { slices: 'genre' } };
  const run = tsv([1, 2, 3, 7, 7]);

  it('has no score, and the task keeps its own', async () => {
    const { result, resampled, findings } = await (await oneTask(task, gold)).send(run);
    expect(result?.tasks.T.slices?.genre.b).toEqual({ score: null, examples: 2 });
    expect(resampled.map((one) => one.task)).toEqual([null, 'T', sliceKey('T', 'genre', 'a')]);
    expect(codes(findings)).not.toContain('undefined-metric');
  });

  it('counts as 0 in a mean over slices, with a warning', async () => {
    const { send } = await oneTask({ ...task, averageOver: 'genre' }, gold);
    const { result, findings } = await send(run);
    expect(result?.score.median).toBeCloseTo(50, 9);
    expect(codes(findings)).toContain('undefined-metric');
  });
});

it('pairs two entries in each slice, and corrects the slices apart from the tasks', async () => {
  const gold = goldOf(times(600, (at) => ({ label: 1, genre: at < 300 ? 'a' : 'b' })));
  const right = randomOf('right', 600).map((share) => Number(share < 0.5));
  const better = right.map((one, at) => (at < 30 ? 1 : one));
  const compare = async (keys: object) => {
    const { send } = await oneTask({ ...BINARY, ...keys }, gold);
    return compareScores(
      (await send(tsv(better))).resampled,
      (await send(tsv(right))).resampled,
      'mean',
    );
  };
  const { slices, ...rest } = await compare({ columns: { slices: 'genre' } });
  expect(rest).toEqual(await compare({}));
  // A gap of about 5 points is within either entry's own interval, so only pairing finds it.
  expect(slices?.T.genre.a).toMatchObject({ significant: true });
  expect(slices?.T.genre.a.difference).toBeLessThan(7);
  expect(slices?.T.genre.b).toMatchObject({ difference: 0, interval: [0, 0], p: 1 });
});

describe('the interval of a mean over slices', () => {
  const scoreOf = async (rows: object[], right: number[], columns = {}) => {
    const task = { ...BINARY, columns: { slices: 'genre', ...columns }, averageOver: 'genre' };
    const { send } = await oneTask(task, goldOf(rows.map((row) => ({ label: 1, ...row }))));
    return (await send(tsv(right))).result!.score;
  };
  /** In points, for `n` independent answers of which half are right. */
  const ofCoins = (n: number) => (100 * 1.96 * 0.5) / Math.sqrt(n);
  const expectNear = (score: object, expected: number) =>
    expect(Math.abs(halfWidth(score) / expected - 1)).toBeLessThan(0.1);

  it('is as wide as its smallest slices make it', async () => {
    const rows = times(1000, (at) => ({ genre: at < 100 ? 'small' : at < 900 ? 'large' : null }));
    expectNear(
      await scoreOf(
        rows,
        times(1000, (at) => at % 2),
      ),
      Math.hypot(ofCoins(100), ofCoins(800)) / 2,
    );
  });

  it('does not count a row twice for being in two slices', async () => {
    const rows = times(400, () => ({ genre: ['a', 'b'] }));
    expectNear(
      await scoreOf(
        rows,
        times(400, (at) => at % 2),
      ),
      ofCoins(400),
    );
  });

  it('keeps a cluster together across slices', async () => {
    const rows = times(400, (at) => ({ genre: at % 4, doc: at >> 2 }));
    expectNear(
      await scoreOf(
        rows,
        times(400, (at) => (at >> 2) % 2),
        { cluster: 'doc' },
      ),
      ofCoins(100),
    );
  });

  it('varies the slices where each is one cluster', async () => {
    const rows = times(400, (at) => ({ genre: at >> 2 }));
    expectNear(
      await scoreOf(
        rows,
        times(400, (at) => (at >> 2) % 2),
        { cluster: 'genre' },
      ),
      ofCoins(100),
    );
  });
});

it('averages the slices that a side of a split has, by its own labels alone', async () => {
  const genres = times(200, (at) => (at < 20 ? `rare ${at}` : `common ${at % 2}`));
  const task = {
    name: 'T',
    gold: 'g',
    ...BINARY,
    columns: { slices: 'genre' },
    averageOver: 'genre',
  };
  const sealed = (labels: number[]) => {
    const g = goldOf(labels.map((label, at) => ({ label, genre: genres[at] })));
    const keys = { feedback: 'sealed', closes: '2099-01-01T00:00Z', tasks: [task] };
    return benchmarkOf(keys, { g }, { splitKey: SPLIT_KEY });
  };
  const labels = randomOf('labels', 200).map(Math.round);
  const first = await sealed(labels);
  const isPublic = publicRows(first.testSet);
  const second = await sealed(labels.map((label, row) => (isPublic[row] ? label : 1 - label)));
  const [one, other] = await Promise.all(
    [first, second].map(({ submit, track }) =>
      submit({ 'T.tsv': tsv(labels.map(() => 1)) }, track, { bases: ['public', 'private'] }),
    ),
  );
  expect(other.scores[0]).toEqual(one.scores[0]);
  expect(other.scores[1].result.score.mean).toBeCloseTo(100 - one.scores[1].result.score.mean, 9);
  expect(one.scores.map(({ result }) => result.tasks.T.slices)).toEqual([undefined, undefined]);

  const average = (values: number[]) => values.reduce((a, b) => a + b) / values.length;
  const shown = [...new Set(genres.filter((_, row) => isPublic[row]))];
  const means = shown.map((genre) =>
    average(labels.filter((_, row) => isPublic[row] && genres[row] === genre)),
  );
  expect(shown.length).toBeLessThan(22);
  expect(one.result?.score.mean).toBeCloseTo(100 * average(means), 9);
});

describeWithReference('MMLU-Pro', () => {
  it.each(['8b', '70b'])(
    "gives the harness's mean of the subjects for Llama 3.1 %s",
    async (size) => {
      const { gold, predictions, expected } = readReferenceJson('llm-answers', 'cases.json').find(
        (one: any) => one.predictions === `mmlu-pro/llama-3.1-${size}.tsv.gz`,
      );
      const scoreBy = async (keys: object) => {
        const columns = { label: 'answer', slices: ['subject'] };
        const task = { ...BINARY, labels: [...'ABCDEFGHIJ'], columns, ...keys };
        const { send } = await oneTask(task, readReference('llm-answers', gold));
        return (await send(readReference('llm-answers', predictions))).result!.tasks.T;
      };
      const [pooled, averaged] = [await scoreBy({}), await scoreBy({ averageOver: 'subject' })];
      expect(pooled.score.median).toBeCloseTo(100 * expected.pooled, 9);
      expect(averaged.score.median).toBeCloseTo(100 * expected.macro, 9);
      expect(averaged.slices).toEqual(pooled.slices);

      const subjects = Object.entries<any>(expected.perSubject);
      let variance = 0;
      for (const [subject, { accuracy, rows }] of subjects) {
        const { score, examples } = averaged.slices!.subject[subject];
        expect([score?.median, examples]).toEqual([expect.closeTo(100 * accuracy, 9), rows]);
        variance += (accuracy * (1 - accuracy)) / rows / subjects.length ** 2;
      }
      expect(Math.abs(halfWidth(averaged.score) / (196 * Math.sqrt(variance)) - 1)).toBeLessThan(
        0.1,
      );
    },
  );
});
