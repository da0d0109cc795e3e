import { type DemoBenchmark, DISCLAIMER, endOfDay, type Files } from '../demo-benchmark.js';
import { lines } from '../files.js';
import { inventSentences, inventWord, spoken } from '../invented-text.js';
import { easeFor, seededRandom } from '../random.js';

const SEGMENTS = 400;
const references = (): string[][] => inventSentences('target', SEGMENTS);

// prettier-ignore
const ENTRIES = [
  { name: 'Synthetic phrase table', team: 'Organisers', daysAgo: 140, wrongWords: 0.56, baseline: true },
  { name: 'Synthetic recurrent', team: 'Birch Group', daysAgo: 118, wrongWords: 0.48, parameters: '40M' },
  { name: 'Synthetic transformer', team: 'Dogwood AI', daysAgo: 90, wrongWords: 0.41, parameters: '65M' },
  { name: 'Synthetic multilingual', team: 'Katsura AI', daysAgo: 61, wrongWords: 0.42, parameters: '1.2B' },
  { name: 'Synthetic back-translation', team: 'Ginkgo Lab', daysAgo: 33, wrongWords: 0.35, parameters: '210M' },
  { name: 'Synthetic reranked', team: 'Hazel Group', daysAgo: 8, wrongWords: 0.34, parameters: '600M' },
];

function translate(name: string, wrongWords: number): Files {
  const [ease, random] = [easeFor('Translation', name), seededRandom('slips', name)];
  const output = references().map((words) =>
    words.map((word) => (ease() < wrongWords ? inventWord(random) : word)),
  );
  return { 'Translation.txt': lines(spoken(output)) };
}

export const translation: DemoBenchmark = {
  definition: {
    slug: 'synthetic-translation',
    title: 'Synthetic translation',
    description: `Translation between two invented languages, ranked by BLEU with chrF beside it.

${DISCLAIMER}

Send one line for each line of \`source.txt\`. Until the reveal, the board shows scores on the public part of the test set.`,
    feedback: 'sealed',
    opens: endOfDay(-150),
    closes: endOfDay(45),
    reveal: { at: endOfDay(47) },
    quota: { perDay: 3 },
    downloads: ['source.txt'],
    tasks: [
      {
        name: 'Translation',
        type: 'generation',
        metrics: ['bleu'],
        report: ['chrf'],
        gold: 'reference.txt',
      },
    ],
  },
  files: () => ({
    'source.txt': lines(spoken(inventSentences('source', SEGMENTS))),
    'reference.txt': lines(spoken(references())),
  }),
  entries: ENTRIES.map(({ wrongWords, ...entry }) => ({
    ...entry,
    predictions: () => translate(entry.name, wrongWords),
  })),
};
