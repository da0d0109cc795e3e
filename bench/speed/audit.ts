// `holdout audit` on synthetic pairs of questions, as many as QQP has.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pair } from '../questions.js';
import { runHoldout } from './command.js';
import type { Comparison } from './measure.js';

const SPLITS = { test: 391_000, train: 364_000, validation: 40_000 };
const REASONS = 'exact,normalised,near,possible,shared-field,repeated';

/** The SHA-256 of the 323,537 flags of these files, as commit dfa8806 finds them in plain JavaScript. */
const FLAGS = '54d147b81408f16859a596eacb63360a61cdd59103911e3a2bc37843519e06ae';

function writeBenchmark(folder: string): void {
  let row = 0;
  for (const [name, size] of Object.entries(SPLITS)) {
    const lines = Array.from({ length: size }, () => [...pair(row), row++ % 2].join('\t'));
    writeFileSync(
      join(folder, `${name}.tsv`),
      `question1\tquestion2\tlabel\n${lines.join('\n')}\n`,
    );
  }
  const files = { gold: 'test.tsv', train: 'train.tsv', validation: 'validation.tsv' };
  const task = { name: 'pairs', type: 'classification', labels: ['0', '1'], symmetric: true };
  const tasks = [{ ...task, metrics: ['accuracy'], ...files }];
  const definition = { slug: 'bench', title: 'Synthetic', feedback: 'full', tasks };
  writeFileSync(join(folder, 'benchmark.yaml'), JSON.stringify(definition));
}

export const compare: Comparison = (folder) => {
  writeBenchmark(folder);
  const flags = join(folder, 'flags.tsv');
  const run = runHoldout(['audit', '--benchmark', folder, '--flags', flags, '--reasons', REASONS]);
  if (createHash('sha256').update(readFileSync(flags)).digest('hex') !== FLAGS) {
    throw new Error(`The audit flagged other examples than it should.\n${run.stdout}`);
  }
  const work = "`holdout audit` at QQP's size, synthetic";
  const limit = { beside: 'A fixed limit', goal: { atMost: 1 } };
  return Promise.resolve([
    { ...limit, work: `${work}: processor time`, ours: run.cpuSeconds, theirs: 40, unit: 's' },
    { ...limit, work: `${work}: peak memory`, ours: run.peakMegabytes, theirs: 700, unit: 'MB' },
  ]);
};
