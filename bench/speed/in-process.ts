// Metrics beside their reference scorers. Each side has the rows in memory before its clock starts.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  confidenceInterval,
  createMetric,
  type DataKind,
  type DataKinds,
  median,
  type Metric,
  resample,
  resamplingPlan,
  taskUncertainty,
} from '@holdout/metrics';
import { type DataSet, headlines, summaries, taggedSentences, translations } from './data-sets.js';
import { Inventor, times } from './invented.js';
import {
  checkAgreement,
  type Comparison,
  cpuSecondsOf,
  type Figure,
  inTurn,
  secondsOf,
} from './measure.js';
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
  goal: Figure['goal'];
  /** Both sides are measured in processor time. */
  byCpu?: true;
}

interface Printed {
  seconds: number;
  cpuSeconds: number;
  scores: number[];
}

async function contest<Row>(folder: string, entry: Contest<Row>): Promise<Figure> {
  const { data, score, beside, peer, goal, byCpu } = entry;
  const work = `${entry.work}; ${data.name}, ${data.runs.length} × ${data.gold.length.toLocaleString('en')} rows`;
  const file = join(folder, 'rows.json');
  writeFileSync(file, JSON.stringify(data));
  // Each round has its own strings and lists, so that nothing known of them outlasts it.
  const copies = times(ROUNDS + 1, () => JSON.parse(readFileSync(file, 'utf8')) as DataSet<Row>);
  let round = 0;
  let scores: number[] = [];
  const [ours, theirs] = await inTurn(
    ROUNDS,
    () => (byCpu ? cpuSecondsOf : secondsOf)(() => (scores = score(copies[round++]))),
    () => {
      const printed = runPeer('metrics.py', peer, file) as Printed;
      checkAgreement(`${work}, number of scores`, scores.length, printed.scores.length);
      printed.scores.forEach((value, at) => checkAgreement(work, scores[at], value));
      return byCpu ? printed.cpuSeconds : printed.seconds;
    },
  );
  return { work, beside, ours: 1000 * ours, theirs: 1000 * theirs, unit: 'ms', goal };
}

function scoreWithInterval<Kind extends DataKind>(
  metric: Metric<Kind>,
  gold: DataKinds[Kind]['gold'],
  runs: DataKinds[Kind]['predictions'][],
): number[] {
  const prepared = metric.prepare(gold);
  const units = new Int32Array(runs[0].length).map((_, row) => row);
  const plan = resamplingPlan(units, new Uint8Array(32));
  const resampled = runs.map((run) => resample(metric, prepared.tally(run, plan.blocks), plan));
  const { seeds, seedVariance, ...spread } = taskUncertainty(resampled, plan);
  const estimate = { ...spread, value: median(seeds), seedVariance: seedVariance.median };
  const [low, high] = confidenceInterval(estimate, { range: [0, 100], units: plan.units });
  if (!(low < high)) throw new Error(`${metric.id} has no interval.`);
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
      score: ({ gold, runs }) => scoreWithInterval(createMetric(id) as Metric<'texts'>, gold, runs),
      beside: 'sacreBLEU with its bootstrap',
      peer: id,
      goal: { faster: 3 },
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
      goal: { faster: 5 },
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
    goal: { faster: 5 },
  }),
];

export const rocAuc: Comparison = async (folder) => {
  const { random } = new Inventor('roc-auc');
  const gold = times(1_000_000, () => Number(random() < 0.5));
  const run = gold.map((label) => (random() + random() + label / 2) / 2.5);
  const metric = createMetric('roc-auc', { average: 'binary' }) as Metric<'probabilities'>;
  return [
    await contest(folder, {
      work: 'ROC AUC with its interval, in processor time',
      data: { name: 'synthetic, with no ties', gold, runs: [run] },
      score: (data) => scoreWithInterval(metric, { labels: ['0', '1'], of: data.gold }, data.runs),
      beside: 'scikit-learn, with no interval',
      peer: 'roc-auc',
      goal: { atMost: 3 },
      byCpu: true,
    }),
  ];
};
