// Scans generated corpora for planted examples: npm run bench:contamination [-- PATH/TO/cli.js]
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { LocalAudit } from '../apps/cli/src/commands/audit/local-audit.js';
import { pick, seededRandom } from '../apps/cli/src/demo/random.js';
import { zipfWords } from './zipf-words.js';

const cli = process.argv[2] ?? 'dist/cli.js';
const EXAMPLES = 10_000;
const EXAMPLE_WORDS = 30;
const CANARY = 'canary-of-the-contamination-benchmark';
const random = seededRandom('contamination');

const words = zipfWords(random);
const examples = Array.from({ length: EXAMPLES }, () => words(EXAMPLE_WORDS));
const sentences = Array.from({ length: 200_000 }, () => `${words(15).join(' ')}.`);

/** Of an example's 23 8-grams, 24 words hold 17 (74%) and 23 words hold 16 (69.6%). N is 13. */
const PLANTS: [(example: string[]) => string, string[]][] = [
  [(example) => example.join(' '), ['contaminated', 'overlap']],
  [(example) => example.join(',\n ').toUpperCase(), ['contaminated', 'overlap']],
  [(example) => example.slice(0, 24).join(' '), ['contaminated', 'overlap']],
  [(example) => example.slice(0, 23).join(' '), ['overlap']],
  [(example) => example.slice(5, 18).join(' '), ['overlap']],
  [(example) => example.slice(5, 17).join(' '), []],
];

/** Half is one file of text and half is gzipped JSON Lines, with a plant in each megabyte. */
function writeCorpus(folder: string, megabytes: number): unknown[] {
  mkdirSync(folder);
  const expected: unknown[] = [];
  const lines = new Map<string, number>();
  for (let block = 0; block < megabytes; block++) {
    const isText = block < megabytes / 2;
    const file = join(folder, isText ? 'a.txt' : 'b.jsonl.gz');
    const [plant, reasons] = PLANTS[block % PLANTS.length];
    const line = (lines.get(file) ?? 0) + 1;
    if (reasons.length > 0) expected.push({ id: String(block), reasons, file, line });

    const documents = [`0 ${plant(examples[block])} 0`];
    if (block === 0 || block === megabytes - 1) documents.push(CANARY);
    for (let size = 0; size < 1e6;) {
      const document = Array.from({ length: 20 }, () => pick(random, sentences)).join(' ');
      documents.push(document);
      size += document.length;
    }
    const content = documents
      .map((text) => `${isText ? text : JSON.stringify({ text })}\n`)
      .join('');
    appendFileSync(file, isText ? content : gzipSync(content, { level: 1 }));
    lines.set(file, line + content.split('\n').length - 2);
  }
  return expected;
}

function writeBenchmark(folder: string): void {
  const task = { name: 'task', type: 'classification', labels: ['0', '1'], metrics: ['accuracy'] };
  const tasks = [{ ...task, gold: 'test.tsv', columns: { text: ['sentence'] } }];
  const definition = { slug: 'bench', title: 'Synthetic', feedback: 'full', canary: CANARY, tasks };
  const rows = examples.map((example, id) => `${id}\t${example.join(' ')}\t${id % 2}\n`);
  writeFileSync(join(folder, 'benchmark.yaml'), JSON.stringify(definition));
  writeFileSync(join(folder, 'test.tsv'), `index\tsentence\tlabel\n${rows.join('')}`);
}

const REPORT_USAGE =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

function measure(folder: string, megabytes: number): void {
  const corpusFolder = join(folder, `corpus-${megabytes}`);
  const expected = writeCorpus(corpusFolder, megabytes);
  const args = ['audit', '--benchmark', folder, '--corpus', corpusFolder, '--json'];
  const start = performance.now();
  const run = spawnSync(process.execPath, ['--import', REPORT_USAGE, cli, ...args], {
    encoding: 'utf8',
    maxBuffer: 1e8,
  });
  const seconds = (performance.now() - start) / 1e3;
  assert.equal(run.status, 0, run.stdout + run.stderr);

  const { tasks, corpus } = JSON.parse(run.stdout) as LocalAudit;
  assert(corpus);
  assert.deepEqual(
    tasks.task.contamination?.matches.map(({ share: _, ...match }) => match),
    expected,
  );
  assert.deepEqual([corpus.canary.found, corpus.problems], [2, []]);

  const usage = JSON.parse(run.stderr.slice(run.stderr.lastIndexOf('{'))) as NodeJS.ResourceUsage;
  const cpu = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  const read = corpus.bytes / 1e6;
  const speed = (time: number): string => `${time.toFixed(1)} s (${(read / time).toFixed(0)} MB/s)`;
  console.log(
    `${read.toFixed(0)} MB: ${speed(seconds)}, CPU ${speed(cpu)}, ` +
      `peak ${(usage.maxRSS * 1.024e-3).toFixed(0)} MB; found the ${expected.length} planted and no others`,
  );
}

const folder = mkdtempSync(join(tmpdir(), 'holdout-bench-'));
try {
  writeBenchmark(folder);
  for (const megabytes of [100, 1000]) measure(folder, megabytes);
} finally {
  rmSync(folder, { recursive: true });
}
