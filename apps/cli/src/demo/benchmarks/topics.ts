import { type DemoBenchmark, DISCLAIMER, type Files } from '../demo-benchmark.js';
import { bySeed, column } from '../files.js';
import { easeFor, pick, seededRandom } from '../random.js';

const SEEDS = 3;
const ROWS = 1200;
/** The topics come in pairs that models often confuse. */
const TOPICS = ['politics', 'business', 'science', 'technology', 'sport', 'culture'];

// prettier-ignore
const ENTRIES = [
  { name: 'Synthetic naive Bayes', team: 'Organisers', daysAgo: 400, error: 0.19, baseline: true },
  { name: 'Synthetic n-grams', team: 'Ivy Students', daysAgo: 340, error: 0.11, parameters: '10M' },
  { name: 'Synthetic fine-tuned base', team: 'Alder Lab', daysAgo: 265, error: 0.056, parameters: '110M' },
  { name: 'Synthetic fine-tuned large', team: 'Cedar NLP', daysAgo: 190, error: 0.053, parameters: '340M' },
  { name: 'Synthetic compact', team: 'Fir Systems', daysAgo: 120, error: 0.054, parameters: '66M' },
  { name: 'Synthetic prompted', team: 'Katsura AI', daysAgo: 64, error: 0.052, parameters: '7B' },
  { name: 'Synthetic vote of five', team: 'Maple Collective', daysAgo: 15, error: 0.05, parameters: '1.7B' },
];

function goldTopics(): string[] {
  const random = seededRandom('gold', 'Topics');
  return Array.from({ length: ROWS }, () => pick(random, TOPICS));
}

/** Where an article is from. Models err more in the later ones, and the last is too rare to be shown. */
const SOURCES = [
  { name: 'newswire', share: 0.45, difficulty: 0.6 },
  { name: 'newspaper', share: 0.25, difficulty: 0.9 },
  { name: 'magazine', share: 0.15, difficulty: 1.2 },
  { name: 'blog', share: 0.135, difficulty: 2.1 },
  { name: 'transcript', share: 0.015, difficulty: 3 },
].flatMap((source) => Array.from({ length: Math.round(source.share * ROWS) }, () => source));

function goldFile(): string {
  const lines = goldTopics().map((topic, row) => `${row}\t${topic}\t${SOURCES[row].name}\n`);
  return `index\tlabel\tsource\n${lines.join('')}`;
}

function classify(name: string, error: number, seed: number): Files {
  const [ease, random] = [easeFor('Topics', name, seed), seededRandom('slips', name, seed)];
  const answers = goldTopics().map((topic, row) => {
    if (ease() >= error * SOURCES[row].difficulty) return topic;
    if (random() < 0.65) return TOPICS[TOPICS.indexOf(topic) ^ 1];
    return pick(
      random,
      TOPICS.filter((other) => other !== topic),
    );
  });
  return { 'Topics.tsv': column('prediction', answers) };
}

export const topics: DemoBenchmark = {
  definition: {
    slug: 'synthetic-topics',
    title: 'Synthetic news topics',
    description: `Classification into six topics, ranked by the median accuracy of three seeds.

${DISCLAIMER}

The leaders have reached the ceiling of 95 and cannot be told apart, so the board reports that it is saturated.
Each article has a source, and an entry's page gives its score on each of these slices.`,
    feedback: 'full',
    quota: { perDay: 10, perMonth: 50 },
    seeds: SEEDS,
    ceiling: 95,
    tasks: [
      {
        name: 'Topics',
        type: 'classification',
        labels: TOPICS,
        metrics: ['accuracy'],
        report: ['macro-f1'],
        columns: { slices: ['source'] },
        gold: 'topics.tsv',
      },
    ],
  },
  files: () => ({ 'topics.tsv': goldFile() }),
  entries: ENTRIES.map(({ error, ...entry }) => ({
    ...entry,
    predictions: () => bySeed(SEEDS, (seed) => classify(entry.name, error, seed)),
  })),
};
