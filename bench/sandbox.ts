// What the sandbox adds to a run of a program: npm run bench:sandbox
// Each round runs the same Python program bare and in the sandbox, in alternating order. The bare
// run finds its files in place, so all of the sandbox's copying and reading counts against it.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { median } from '@holdout/metrics';
import { DEFAULT_SANDBOX, type SandboxFile, sandboxed } from '@holdout/sandbox';

const ROUNDS = 40;
const GOAL_MILLISECONDS = 100;
const COMMAND = '/usr/bin/python3 score.py';
const PROGRAM = `
same = open('../input/ref/gold.txt').read() == open('../input/res/answer.txt').read()
open('../output/scores.txt', 'w').write(f'same: {int(same)}')`;

async function time(run: () => Promise<Buffer | undefined>): Promise<number> {
  const start = performance.now();
  const result = String(await run());
  if (result !== 'same: 1') throw new Error(`The program wrote ${result}`);
  return performance.now() - start;
}

async function compare(name: string, bytesEach: number): Promise<void> {
  const bytes = Buffer.alloc(bytesEach, 'label\n');
  const files: SandboxFile[] = [
    { path: 'program/score.py', bytes: Buffer.from(PROGRAM) },
    { path: 'input/ref/gold.txt', bytes },
    { path: 'input/res/answer.txt', bytes },
  ];
  const root = mkdtempSync(join(tmpdir(), 'holdout-bench-'));
  mkdirSync(join(root, 'output'));
  for (const file of files) {
    mkdirSync(dirname(join(root, file.path)), { recursive: true });
    writeFileSync(join(root, file.path), file.bytes);
  }
  const runs = {
    bare: async () => {
      await promisify(execFile)('/bin/sh', ['-c', COMMAND], { cwd: join(root, 'program') });
      return readFileSync(join(root, 'output/scores.txt'));
    },
    boxed: async () => {
      const run = { command: () => COMMAND, files, outputs: ['scores.txt'] };
      return (await sandboxed(DEFAULT_SANDBOX)(run)).outputs.get('scores.txt');
    },
  };

  const times = { bare: [] as number[], boxed: [] as number[] };
  try {
    for (let round = 0; round < ROUNDS; round++) {
      const order = round % 2 ? (['bare', 'boxed'] as const) : (['boxed', 'bare'] as const);
      for (const kind of order) times[kind].push(await time(runs[kind]));
    }
  } finally {
    rmSync(root, { recursive: true });
  }
  const added = times.boxed.map((boxed, round) => boxed - times.bare[round]);
  const [bare, boxed, typical] = [times.bare, times.boxed, added].map((all) => median(all));
  console.log(
    `${name}: bare ${bare.toFixed(0)} ms, sandbox ${boxed.toFixed(0)} ms, ` +
      `added ${typical.toFixed(0)} ms, at worst ${Math.max(...added).toFixed(0)} ms`,
  );
  if (typical >= GOAL_MILLISECONDS) process.exitCode = 1;
}

await compare('Two files of 100 kB', 100_000);
await compare('Two files of 10 MB', 10_000_000);
console.log(`Load average: ${loadavg()[0].toFixed(1)}`);
