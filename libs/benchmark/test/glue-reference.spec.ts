import { evaluateSubmission, type TestSet, type TrackDefinition } from '@holdout/benchmark';
import { DEFAULT_LIMITS, openPaths } from '@holdout/formats';
import {
  describeWithReference,
  GLUE_DEV_FILES,
  readReference,
  readReferenceJson,
  referencePath,
} from '@holdout/testing';
import { benchmarkOf, codes, cycle, presetTask, problemsOf, tsv } from './harness.js';

const REPORT: Record<string, string[]> = { CoLA: ['accuracy'] };

const read = (path: string) => readReference('glue', path);
const cases = (kind: (one: any) => boolean, count: number) => {
  const found = readReferenceJson('glue', 'cases.json').filter(kind);
  expect(found).toHaveLength(count);
  return found;
};

/** Points against a reference on the scale of 0 to 1. */
function expectClose(points: unknown, reference: number | number[]) {
  const near = (value: number) => expect.closeTo(100 * value, 7);
  expect(points).toEqual(Array.isArray(reference) ? reference.map(near) : near(reference));
}

async function scoreFolder(
  { testSet, track }: { testSet: TestSet; track: TrackDefinition },
  path: string,
) {
  const bundles = await openPaths([referencePath('glue', path)], DEFAULT_LIMITS);
  return evaluateSubmission(testSet, track, bundles, DEFAULT_LIMITS);
}

describeWithReference('GLUE dev sets', () => {
  const benchmarks = new Map<string, ReturnType<typeof benchmarkOf>>();
  const outcomes = new Map<string, ReturnType<typeof scoreFolder>>();

  function devBenchmark(preset: string) {
    if (!benchmarks.has(preset)) {
      const names = Object.keys(GLUE_DEV_FILES).filter(
        (name) => name !== 'WNLI' || preset === 'glue-official',
      );
      const tasks = names.map((name) => ({ name, gold: name, report: REPORT[name] }));
      const gold = Object.fromEntries(
        names.map((name) => [name, read(`dev/${GLUE_DEV_FILES[name]}`)]),
      );
      benchmarks.set(preset, benchmarkOf({ preset, seeds: 5, tasks }, gold));
    }
    return benchmarks.get(preset)!;
  }

  async function resultOf(preset: string, folder: string) {
    const key = `${preset} ${folder}`;
    if (!outcomes.has(key)) outcomes.set(key, scoreFolder(await devBenchmark(preset), folder));
    const { problems, result } = await outcomes.get(key)!;
    expect(problems).toEqual([]);
    return result!;
  }

  it('are read whole, with no warning', async () => {
    const { testSet, warnings } = await devBenchmark('glue-official');
    expect(testSet.manifest.tasks.map(({ size }) => size)).toEqual([
      1043, 872, 408, 1500, 23496, 9815, 9832, 5463, 277, 71,
    ]);
    expect(warnings).toEqual([]);
  });

  it.each([
    ['bertlike', '83.5715', '83.4931'],
    ['tfidf', '63.0235', '62.9856'],
  ])('give %s a median of %s and a mean of %s', async (system, median, mean) => {
    const { score } = await resultOf('glue-dev-8', `dev-submissions/${system}`);
    expect([score.median.toFixed(4), score.mean.toFixed(4)]).toEqual([median, mean]);
  });

  it('match the reference for each file', async () => {
    for (const one of cases(({ predictions }) => predictions.includes('/seed-'), 100)) {
      const [, folder, seed] = /(.*)\/seed-(\d)/.exec(one.predictions)!;
      const { metrics } = (await resultOf('glue-official', folder)).tasks[one.options.task];
      for (const [id, value] of Object.entries<number>(one.expected))
        expectClose(metrics[id].seeds[Number(seed) - 1], value);
    }
  });

  it('match the reference over seeds', async () => {
    for (const one of cases(({ metric }) => metric === 'seed-aggregate', 20)) {
      const { metrics } = (await resultOf('glue-official', one.predictions)).tasks[
        one.options.task
      ];
      for (const [id, { perSeed, median, mean, sampleStd }] of Object.entries<any>(one.expected)) {
        const got = metrics[id];
        expectClose(
          [got.median, got.mean, got.sd, ...got.seeds],
          [median, mean, sampleStd, ...perSeed],
        );
      }
    }
  });

  it("match the reference for each preset's suite", async () => {
    for (const { options, predictions, expected } of cases(
      ({ metric }) => metric === 'glue-suite',
      6,
    )) {
      const { score } = await resultOf(options.preset, predictions);
      expectClose(
        [score.median, score.mean, ...score.seeds],
        [expected.median, expected.mean, ...expected.perSeed],
      );
    }
    for (const { predictions, expected } of cases(({ metric }) => metric === 'glue-average', 2)) {
      const { score } = await resultOf('glue-official', predictions);
      expectClose(
        [score.seeds.toSorted()[2], score.mean, score.sd, ...score.seeds],
        [expected.median, expected.mean, expected.sampleStd, ...expected.perSeed],
      );
    }
  });

  it("match the reference for BERT's class numbers, once the benchmark declares them", async () => {
    for (const one of cases(({ predictions }) => predictions.startsWith('model-outputs'), 2)) {
      const { submit } = await presetTask('MNLI-m', read(one.gold), {
        labelAliases: { ...one.options.classNames },
      });
      const send = (file: string | Buffer) => submit({ [one.predictions]: file });
      let outcome = await send(read(one.predictions));
      if (one.options.predictionFormat === 'json-array-of-logits') {
        expect(codes(outcome.problems)).toEqual(['probabilities']);
        const logits: number[][] = JSON.parse(read(one.predictions).toString());
        outcome = await send(JSON.stringify(logits.map((row) => row.indexOf(Math.max(...row)))));
      }
      expectClose(outcome.result?.score.median, one.expected.accuracy);
    }
  });

  it('reject test predictions as such', async () => {
    const { problems } = await scoreFolder(
      await devBenchmark('glue-dev-8'),
      'test-submissions/bert4keras',
    );
    expect(codes(problems)).toEqual(['missing-seeds', ...cycle(['wrong-split'], 8)]);
  });
});

describeWithReference("people's real GLUE submissions", () => {
  /** Real labels for MRPC and STS-B. The other tasks have invented ones, at their real sizes. */
  async function testBenchmark() {
    const invented = (label: unknown, size: number) => tsv(cycle([label], size), 'label');
    const gold = {
      CoLA: invented(1, 1063),
      'SST-2': invented(1, 1821),
      MRPC: read('test-labels/MRPC.tsv'),
      'STS-B': read('test-labels/STS-B.tsv'),
      QQP: invented(1, 390_965),
      'MNLI-m': invented('neutral', 9796),
      'MNLI-mm': invented('neutral', 9847),
      QNLI: invented('entailment', 5463),
      RTE: invented('entailment', 3000),
      WNLI: invented(1, 146),
      AX: invented('neutral', 1104),
    };
    const tasks = Object.keys(gold).map((name) => ({ name, gold: name }));
    return benchmarkOf({ preset: 'glue-official', tasks }, gold);
  }

  it('are accepted, or rejected for the true reason', async () => {
    const benchmark = await testBenchmark();
    for (const [path, below] of [
      ['bert4keras', 8],
      ['fastmtl/submission.zip', 11],
    ]) {
      const { problems, warnings, files } = await scoreFolder(
        benchmark,
        `test-submissions/${path}`,
      );
      expect([problems, files.length]).toEqual([[], 11]);
      expect(warnings).toMatchObject([
        { code: 'out-of-range', message: expect.stringContaining(` ${below} values`) },
      ]);
    }
    const old = await scoreFolder(benchmark, 'test-submissions/old-qnli');
    expect(codes(old.problems)).toEqual(['missing-tasks', 'old-release']);
    const wordy = { ...benchmark, track: { name: 'two', tasks: ['CoLA', 'SST-2'] } };
    expect((await scoreFolder(wordy, 'test-submissions/word-labels')).status).toBe('scored');
  });

  it('match the reference where the test labels are public', async () => {
    for (const { gold, options, predictions, expected } of cases(
      (one) => one.gold.startsWith('test-labels'),
      9,
    )) {
      const { testSet, submit } = await presetTask(options.task, read(gold));
      // Holdout never clips, so for that case the file is clipped here.
      const clipped = () =>
        read(predictions)
          .toString()
          .replace(/(?<=\t)[\d.-]+/g, (cell) => String(Math.min(5, Math.max(0, Number(cell)))));
      const track = { name: 'main', tasks: [options.task] };
      const { result } = await (options.clip
        ? submit({ 'STS-B.tsv': clipped() })
        : scoreFolder({ testSet, track }, predictions));
      for (const [id, value] of Object.entries<number>(expected))
        expectClose(result?.tasks[options.task].metrics[id].median, value);
    }
  });
});

describeWithReference("GLUE's other layouts", () => {
  it.each([
    ['MNLI-m', 'MNLI-m.dev.tsv', 1, []],
    ['MNLI-mm', 'MNLI-mm.dev.tsv', 1, []],
    ['QQP', 'QQP.dev.tsv', 9, []],
    ['RTE', 'RTE.dev.huggingface-export.tsv', 5, ['exported-classes']],
  ])('are read for %s from %s', async (task, file, size, warned) => {
    const { testSet, warnings } = await presetTask(task, read(`layouts/${file}`));
    expect(testSet.manifest.tasks[0]).toMatchObject({ size, ids: null });
    expect(codes(warnings)).toEqual(warned);
  });

  it("give RTE's export the labels of the original", async () => {
    const original = read('dev/RTE.tsv').toString().split('\n').slice(0, 6).join('\n');
    const exported = await presetTask('RTE', read('layouts/RTE.dev.huggingface-export.tsv'));
    expect(exported.testSet.encode()).toEqual((await presetTask('RTE', original)).testSet.encode());
  });

  it.each(Object.keys(GLUE_DEV_FILES))(
    "are refused for %s's unlabelled test file",
    async (task) => {
      expect(
        codes(await problemsOf(() => presetTask(task, read(`layouts/${task}.test.tsv`)))),
      ).toEqual(['missing-column']);
    },
  );

  it('are refused with hidden labels or a broken row', async () => {
    const hidden = read('layouts/RTE.test.huggingface-export.tsv');
    expect(codes(await problemsOf(() => presetTask('RTE', hidden)))).toEqual(['hidden-labels']);
    const broken =
      read('layouts/QQP.dev.tsv').toString() + read('layouts/QQP.broken-row.tsv').toString();
    expect(await problemsOf(() => presetTask('QQP', broken))).toMatchObject([
      { code: 'ragged-row', line: 11 },
    ]);
  });
});
