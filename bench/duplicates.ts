// The speed and memory of the search for duplicates: npm run bench:duplicates [-- CASE...]
// The text is synthetic. Each case runs in a process of its own, so that its peak memory is its own.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { auditTask, type Example, type TaskExamples } from '@holdout/leakage';

const OPENINGS = [
  ...['What is the', 'What is the best way to', 'How do I', 'How can I', 'What are some good'],
  ...['Why do people', 'Which is the best', 'What is the difference between', 'Is it', 'Can'],
];
const SENTENCE = 'The committee met on Tuesday to discuss the budget for the coming year';

/** Numbers from 0 to 1 that depend on the seed alone. */
function random(seed: number): () => number {
  let state = Math.imul(seed, 0x2c1b3c6d);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const x = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    return (Math.imul(x ^ (x >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
  };
}

const WORDS = Array.from({ length: 50_000 }, (_, rank) => {
  const next = random(-rank - 1);
  const length = 2 + Math.floor(Math.log10(rank + 1) + 3 * next());
  return Array.from({ length }, () => 'etaoinshrdlcumwfgypb'[Math.floor(20 * next() ** 1.5)]).join(
    '',
  );
});

/** A common opening, and then words by Zipf's law. */
function question(seed: number, words = 8): string {
  const next = random(seed);
  const opening = OPENINGS[Math.floor(OPENINGS.length * next())];
  const length = words / 2 + Math.floor(words * next());
  const rest = Array.from({ length }, () => WORDS[Math.floor(WORDS.length ** next()) - 1]);
  return `${opening} ${rest.join(' ')}?`;
}

/** Two of a million questions, of which some recur hundreds of times. */
function pair(row: number): string[] {
  const next = random(row + 1e8);
  return [0, 1].map(() => question(Math.floor(1e6 * next() ** 2)));
}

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
  'qqp-size': [
    [391_000, pair],
    [364_000, pair],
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
    symmetric: testTexts === pair,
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
