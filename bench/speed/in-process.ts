// Metrics beside their reference scorers. Each side has the rows in memory before its clock starts.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  confidenceInterval,
  createMetric,
  median,
  type Metric,
  resample,
  resamplingPlan,
  taskUncertainty,
} from '@holdout/metrics';
import { type DataSet, headlines, summaries, taggedSentences, translations } from './data-sets.js';
import { times } from './invented.js';
import { checkAgreement, type Comparison, type Figure, inTurn, secondsOf } from './measure.js';
import { runPeer } from './python.js';

const ROUNDS = 11;

interface Contest<Row> {
  work: string;
  data: DataSet<Row>;
  /** Every score, in the order in which the peer prints them. */
  score: (data: DataSet<Row>) => number[];
  beside: string;
  /** Its name in `peers/metrics.py`. */
  peer: string;
  faster: number;
}

async function contest<Row>(folder: string, entry: Contest<Row>): Promise<Figure> {
  const { data, score, beside, peer, faster } = entry;
  const work = `${entry.work}; ${data.name}, ${data.runs.length} × ${data.gold.length.toLocaleString('en')} rows`;
  const file = join(folder, 'rows.json');
  writeFileSync(file, JSON.stringify(data));
  // Each round has its own strings and lists, so that nothing known of them outlasts it.
  const copies = times(ROUNDS + 1, () => JSON.parse(readFileSync(file, 'utf8')) as DataSet<Row>);
  let round = 0;
  let scores: number[] = [];
  const [ours, theirs] = await inTurn(
    ROUNDS,
    () => secondsOf(() => (scores = score(copies[round++]))),
    () => {
      const printed = runPeer('metrics.py', peer, file) as { seconds: number; scores: number[] };
      checkAgreement(`${work}, number of scores`, scores.length, printed.scores.length);
      printed.scores.forEach((value, at) => checkAgreement(work, scores[at], value));
      return printed.seconds;
    },
  );
  return { work, beside, ours: 1000 * ours, theirs: 1000 * theirs, unit: 'ms', goal: { faster } };
}

function scoreWithInterval(id: string, { gold, runs }: DataSet<string>): number[] {
  const metric = createMetric(id) as Metric<'texts'>;
  const prepared = metric.prepare(gold);
  const plan = resamplingPlan([...gold.keys()], new Uint8Array(32));
  const resampled = runs.map((run) => resample(metric, prepared.tally(run, plan.blocks), plan));
  const { seeds, seedVariance, ...spread } = taskUncertainty(resampled, plan);
  const estimate = { ...spread, value: median(seeds), seedVariance: seedVariance.median };
  const [low, high] = confidenceInterval(estimate, { range: [0, 100], units: plan.units });
  if (!(low < high)) throw new Error(`${id} has no interval.`);
  return seeds;
}

function scoreRouge({ gold, runs }: DataSet<string>): number[] {
  return ['rouge1', 'rouge2', 'rougeL', 'rougeLsum'].flatMap((id) => {
    const prepared = (createMetric(id, { stem: true }) as Metric<'texts'>).prepare(gold);
    return runs.map((run) => prepared.tally(run).value() ?? NaN);
  });
}

function scoreEntities({ gold, runs }: DataSet<string[]>): number[] {
  const prepared = (createMetric('entity-f1') as Metric<'entities'>).prepare(gold);
  return runs.map((run) => prepared.tally(run).value() ?? NaN);
}

export const translation: Comparison = async (folder) => {
  const of = (id: string, name: string): Promise<Figure> =>
    contest(folder, {
      work: `${name} with intervals`,
      data: translations(),
      score: (data) => scoreWithInterval(id, data),
      beside: 'sacreBLEU with its bootstrap',
      peer: id,
      faster: 3,
    });
  return [await of('bleu', 'BLEU'), await of('chrf', 'chrF')];
};

export const rouge: Comparison = async (folder) => {
  const of = (data: DataSet<string>): Promise<Figure> =>
    contest(folder, {
      work: 'ROUGE-1, 2, L and Lsum with stemming',
      data,
      score: scoreRouge,
      beside: 'rouge-score',
      peer: 'rouge',
      faster: 5,
    });
  return [await of(headlines()), await of(summaries())];
};

export const entities: Comparison = async (folder) => [
  await contest(folder, {
    work: 'Entity F1',
    data: taggedSentences(),
    score: scoreEntities,
    beside: 'seqeval',
    peer: 'entities',
    faster: 5,
  }),
];
