import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { evaluateSubmission, importTestSet, parseDefinition } from '@holdout/benchmark';
import { DEFAULT_LIMITS, fileSource, openPaths } from '@holdout/formats';
import { writeSyntheticBenchmark, writeSyntheticEntry } from '../src/demo/synthetic-glue.js';

const root = mkdtempSync(join(tmpdir(), 'holdout-synthetic-'));
afterAll(() => rmSync(root, { recursive: true }));

async function writeEntry(name: string, skill: number) {
  const folder = mkdtempSync(join(root, 'entry-'));
  await writeSyntheticEntry(folder, { sizes: 'demo', name, skill });
  return folder;
}

const lines = (...path: string[]) =>
  readFileSync(join(...path), 'utf8')
    .split('\n')
    .slice(1);

beforeAll(() => writeSyntheticBenchmark(root, { sizes: 'demo' }));

it('makes a benchmark on which entries score without a warning, and rank by skill', async () => {
  const { title, phases, tracks } = parseDefinition(
    readFileSync(join(root, 'benchmark.yaml'), 'utf8'),
  );
  expect(title).toMatch(/synthetic/i);
  const open = (path: string) => fileSource(join(root, path));
  const { testSet } = await importTestSet(phases[0], open, DEFAULT_LIMITS);

  let previous = 0;
  for (const skill of [0, 0.5, 1]) {
    const bundles = await openPaths([await writeEntry('model', skill)], DEFAULT_LIMITS);
    const outcome = await evaluateSubmission(testSet, tracks[0], bundles, DEFAULT_LIMITS);
    expect(outcome).toMatchObject({ status: 'scored', warnings: [] });
    expect(outcome.result!.score.median).toBeGreaterThan(previous + 5);
    previous = outcome.result!.score.median;
  }
});

it("repeats itself for a name, and an entry's seeds share most of their errors", async () => {
  const [first, again, other] = await Promise.all(
    ['a', 'a', 'b'].map((name) => writeEntry(name, 0.8)),
  );
  const run = lines(first, 'seed-1/QQP.tsv');
  expect(lines(again, 'seed-1/QQP.tsv')).toEqual(run);
  expect(lines(other, 'seed-1/QQP.tsv')).not.toEqual(run);

  const gold = lines(root, 'labels/QQP.tsv');
  const second = new Set(lines(first, 'seed-2/QQP.tsv'));
  const errors = run.filter((line, row) => line !== gold[row]);
  const shared = errors.filter((line) => second.has(line)).length / errors.length;
  expect(shared).toBeGreaterThan(0.5);
  expect(shared).toBeLessThan(0.9);
});
