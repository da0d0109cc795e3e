import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import type { Result } from '@holdout/benchmark';
import { runHoldout, runProgram } from './command.js';
import type { Comparison, Figure } from './measure.js';
import { type Spelling, writeTrec } from './trec-files.js';

const TREC_EVAL = process.env.HOLDOUT_BENCH_TREC_EVAL ?? 'trec_eval';
const MISSING = `trec_eval is missing, so the next rows stand beside limits, and their scores are not checked. To get it:
  micromamba create -p ~/trec_eval -c conda-forge trec_eval
  HOLDOUT_BENCH_TREC_EVAL=~/trec_eval/bin/trec_eval npm run bench -- trec`;

const QUERIES = 7000;
/** Each of Holdout's metrics with trec_eval's name for it. */
const MEASURES = {
  mrr: 'recip_rank',
  'ndcg@10': 'ndcg_cut.10',
  map: 'map',
  'recall@1000': 'recall.1000',
};

/** With `limits` near trec_eval's figures on a 2.8 GHz Xeon. */
const RUNS: { ids: string; spell: Spelling; limits: [seconds: number, megabytes: number] }[] = [
  { ids: 'numbers', spell: String, limits: [7, 580] },
  {
    ids: 'text',
    spell: (number) => `msmarco_passage_${String(number % 70).padStart(2, '0')}_${number}`,
    limits: [7, 710],
  },
];

function checkScores(ours: Result, printed: string): void {
  for (const [metric, measure] of Object.entries(MEASURES)) {
    const line = new RegExp(`^${measure.replace('.', '_')}\\s+all\\s+(\\S+)$`, 'm');
    const theirs = line.exec(printed)?.[1];
    const own = ((ours.tasks.dev.metrics[metric].median ?? NaN) / 100).toFixed(4);
    if (own !== theirs)
      throw new Error(`${metric}: Holdout gives ${own}, and trec_eval ${theirs}.`);
  }
}

export const compare: Comparison = (folder) => {
  const hasPeer = !spawnSync(TREC_EVAL, ['-v']).error;
  if (!hasPeer) console.error(MISSING);
  const figures = RUNS.flatMap(({ ids, spell, limits }): Figure[] => {
    const benchmark = join(folder, ids);
    const metrics = Object.keys(MEASURES);
    const { qrels, run } = writeTrec(benchmark, { queries: QUERIES, metrics, spell });
    const ours = runHoldout(['score', run, '--benchmark', benchmark, '--json']);
    const flags = Object.values(MEASURES).flatMap((measure) => ['-m', measure]);
    const peer = hasPeer ? runProgram([TREC_EVAL, '-c', ...flags, qrels, run]) : undefined;
    if (peer) checkScores((JSON.parse(ours.stdout) as { result: Result }).result, peer.stdout);
    const [seconds, megabytes] = peer ? [peer.cpuSeconds, peer.peakMegabytes] : limits;
    const both = {
      beside: peer ? '`trec_eval`, without intervals' : 'the limit',
      goal: { atMost: 1 },
    };
    const work = `Processor time of a TREC run of 7,000 queries by 1,000, with ${ids} for ids`;
    return [
      { ...both, work, ours: ours.cpuSeconds, theirs: seconds, unit: 's' },
      { ...both, work: 'Its peak memory', ours: ours.peakMegabytes, theirs: megabytes, unit: 'MB' },
    ];
  });
  return Promise.resolve(figures);
};
