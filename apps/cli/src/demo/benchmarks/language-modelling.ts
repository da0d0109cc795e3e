import { type DemoBenchmark, DISCLAIMER, type Files } from '../demo-benchmark.js';
import { jsonLines, lines } from '../files.js';
import { inventSentences, spoken } from '../invented-text.js';
import { normal, seededRandom } from '../random.js';

const documents = (): string[][] => inventSentences('documents', 300);

// prettier-ignore
const ENTRIES = [
  { name: 'Synthetic 5-gram', team: 'Organisers', daysAgo: 280, perplexity: 140, baseline: true },
  { name: 'Synthetic LSTM', team: 'Birch Group', daysAgo: 230, perplexity: 78, parameters: '24M', flops: '2e17' },
  { name: 'Synthetic decoder small', team: 'Dogwood AI', daysAgo: 165, perplexity: 41, parameters: '125M', flops: '2e20' },
  { name: 'Synthetic gated CNN', team: 'Elm Institute', daysAgo: 110, perplexity: 52, parameters: '230M', flops: '5e20' },
  { name: 'Synthetic decoder large', team: 'Juniper Research', daysAgo: 58, perplexity: 24, parameters: '1.3B', flops: '2e21' },
  { name: 'Synthetic state space', team: 'Larch Lab', daysAgo: 10, perplexity: 23.5, parameters: '790M', flops: '1.4e21' },
];

function logProbabilities(name: string, perplexity: number): Files {
  const [everyone, own] = [seededRandom('surprise'), seededRandom('surprise', name)];
  const rows = documents().map(({ length }, id) => {
    const surprise = Math.exp(0.1 * normal(everyone) + 0.06 * normal(own));
    return { id, logprob: -length * Math.log(perplexity) * surprise };
  });
  return { 'Text.jsonl': jsonLines(rows) };
}

export const languageModelling: DemoBenchmark = {
  definition: {
    slug: 'synthetic-language-modelling',
    title: 'Synthetic language modelling',
    description: `Predicting a text in an invented language, ranked by perplexity per word. Lower is better.

${DISCLAIMER}

Send each document's natural log-probability, as in \`{"id": 0, "logprob": -70.3}\`. The documents are in \`documents.jsonl\`.`,
    feedback: 'full',
    downloads: ['documents.jsonl'],
    tasks: [
      {
        name: 'Text',
        type: 'language-modelling',
        metrics: ['word-perplexity'],
        report: ['bits-per-byte'],
        gold: 'text.txt',
      },
    ],
  },
  files: () => ({
    'text.txt': lines(spoken(documents())),
    'documents.jsonl': jsonLines(spoken(documents()).map((text, id) => ({ id, text }))),
  }),
  entries: ENTRIES.map(({ perplexity, ...entry }) => ({
    ...entry,
    predictions: () => logProbabilities(entry.name, perplexity),
  })),
};
