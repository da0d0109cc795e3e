// The speed and memory of the search for duplicates: npm run bench:duplicates [-- CASE...]
// The text is synthetic. Each case runs in a process of its own, so that its peak memory is its own.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { auditTask, type Example, type TaskExamples } from '@holdout/leakage';
import { question } from './questions.js';

const SENTENCE = 'The committee met on Tuesday to discuss the budget for the coming year';

type Texts = (row: number) => string[];
const distinct: Texts = (row) => [question(row)];
const copies: Texts = () => [SENTENCE];
const template: Texts = (row) => [`${SENTENCE}, item ${row}`];
const contexts: Texts = (row) => [question(row), question(-(row % 15_000), 120)];

const CASES: Record<string, [test: [number, Texts], train: [number, Texts]]> = {
  'train-50k': [
    [5000, distinct],
    [50_000, distinct],
  ],
  'train-500k': [
    [5000, distinct],
    [500_000, distinct],
  ],
  'copies-in-train': [
    [5000, (row) => (row ? distinct : copies)(row)],
    [100_000, copies],
  ],
  'copies-in-test': [
    [100_000, copies],
    [5000, (row) => (row % 5000 ? distinct : copies)(row)],
  ],
  'copies-in-both': [
    [100_000, copies],
    [100_000, copies],
  ],
  'template-in-both': [
    [100_000, template],
    [100_000, template],
  ],
  'long-contexts': [
    [10_000, contexts],
    [88_000, contexts],
  ],
};

interface Measure {
  rows: number;
  megabytes: number;
  seconds: number;
  cpuSeconds: number;
  peakMegabytes: number;
  found: string;
}

/** The times include making the training rows, as a real audit's include reading them. */
async function measure(name: string): Promise<Measure> {
  const [[testRows, testTexts], [trainRows, trainTexts]] = CASES[name];
  let bytes = 0;
  const example = (row: number, texts: Texts): Example => {
    const fields = texts(row);
    for (const field of fields) bytes += field.length;
    return { id: String(row), fields, label: String(row % 2) };
  };
  const test = Array.from({ length: testRows }, (_, row) => example(row, testTexts));
  const task: TaskExamples = {
    name,
    fieldNames: test[0].fields.map((_, at) => `text${at + 1}`),
    symmetric: false,
    textIsGold: false,
    labelKind: 'class',
    metrics: ['accuracy'],
    test,
    train: {
      file: 'train',
      forEach(visit) {
        for (let row = 0; row < trainRows; row++) visit(example(testRows + row, trainTexts));
        return Promise.resolve();
      },
    },
  };
  const [start, cpuStart] = [performance.now(), process.cpuUsage()];
  const { counts, advice } = await auditTask(task);
  const { user, system } = process.cpuUsage(cpuStart);
  const bounded = advice.some(({ code }) => code === 'search-bounded') ? ', bounded' : '';
  return {
    rows: testRows + trainRows,
    megabytes: bytes / 1e6,
    seconds: (performance.now() - start) / 1000,
    cpuSeconds: (user + system) / 1e6,
    peakMegabytes: (process.resourceUsage().maxRSS * 1024) / 1e6,
    found: `${counts.duplicates} in train, ${counts.repeats} repeats, ${counts.sharedFields} share a field${bounded}`,
  };
}

function report(name: string): Measure {
  if (!(name in CASES)) throw new Error(`Choose among ${Object.keys(CASES).join(', ')}.`);
  const output = execFileSync(process.execPath, [fileURLToPath(import.meta.url), '--one', name]);
  const result = JSON.parse(output.toString()) as Measure;
  const { rows, megabytes, seconds, cpuSeconds, peakMegabytes, found } = result;
  console.log(
    `${name}: ${seconds.toFixed(1)} s (${cpuSeconds.toFixed(1)} s of CPU), ` +
      `${(rows / cpuSeconds).toFixed(0)} rows and ${(megabytes / cpuSeconds).toFixed(1)} MB a CPU ` +
      `second, peak ${peakMegabytes.toFixed(0)} MB; ${found}`,
  );
  return result;
}

const args = process.argv.slice(2);
if (args[0] === '--one') {
  console.log(JSON.stringify(await measure(args[1])));
} else {
  const names = args.length > 0 ? args : Object.keys(CASES);
  const results = new Map(names.map((name) => [name, report(name)]));
  const [small, large] = [results.get('train-50k'), results.get('train-500k')];
  if (small && large) {
    const ratio = (key: 'seconds' | 'cpuSeconds'): string => (large[key] / small[key]).toFixed(1);
    console.log(
      `Ten times the training rows: ${ratio('seconds')} times as long, ${ratio('cpuSeconds')} times the CPU`,
    );
  }
}
