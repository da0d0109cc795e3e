import { type DemoBenchmark, type DemoEntry, DISCLAIMER } from '../demo-benchmark.js';
import { lines } from '../files.js';
import { GLUE_DEFINITION, glueLabels, gluePredictions } from '../synthetic-glue.js';
import { TASKS } from '../synthetic-tasks.js';

const published = (page: string, what: string): Partial<DemoEntry> => ({
  description: `A synthetic entry that stands for ${what}.`,
  paperUrl: `https://example.org/papers/${page}`,
  codeUrl: `https://example.org/code/${page}`,
  preprocessingOnTrainOnly: true,
  testSetGuidedChoices: false,
});

// prettier-ignore
const ENTRIES = [
  { name: 'Synthetic bag of words', team: 'Organisers', daysAgo: 330, skill: 0.2, parameters: '2M', flops: '1e14', baseline: true },
  { name: 'Synthetic BiLSTM', team: 'Alder Lab', daysAgo: 312, skill: 0.38, parameters: '15M', flops: '4e16' },
  { name: 'Synthetic CNN', team: 'Birch Group', daysAgo: 295, skill: 0.32, parameters: '24M', flops: '9e16' },
  { name: 'Synthetic BiLSTM with attention', team: 'Cedar NLP', daysAgo: 271, skill: 0.48, parameters: '95M', flops: '3e18' },
  { name: 'Synthetic decoder', team: 'Dogwood AI', daysAgo: 248, skill: 0.6, parameters: '117M', flops: '4e19', ...published('decoder', 'a left-to-right model, fine-tuned on each task') },
  { name: 'Synthetic encoder base', team: 'Alder Lab', daysAgo: 226, skill: 0.71, parameters: '110M', flops: '6e19', pretrainingTokens: '130B', steps: '1M', ...published('encoder', 'a masked language model of twelve layers') },
  { name: 'Synthetic tiny', team: 'Elm Institute', daysAgo: 204, skill: 0.5, parameters: '4M', flops: '5e17' },
  { name: 'Synthetic encoder large', team: 'Alder Lab', daysAgo: 187, skill: 0.79, parameters: '340M', flops: '2e20', pretrainingTokens: '130B', steps: '1M', ...published('encoder', 'a masked language model of 24 layers') },
  { name: 'Synthetic distilled', team: 'Fir Systems', daysAgo: 169, skill: 0.68, parameters: '66M', flops: '2e19', ...published('distilled', 'a student of half its teacher’s depth') },
  { name: 'Synthetic multi-task', team: 'Ginkgo Lab', daysAgo: 150, skill: 0.77, parameters: '350M', flops: '4e20', testSetGuidedChoices: true },
  { name: 'Synthetic unstable large', team: 'Hazel Group', daysAgo: 133, skill: 0.84, parameters: '335M', flops: '7e20', collapsedSeed: 4, description: 'A synthetic entry whose fourth seed collapsed on CoLA and RTE. Compare its median with its mean.' },
  { name: 'Synthetic long training', team: 'Birch Group', daysAgo: 116, skill: 0.88, parameters: '355M', flops: '3e21', pretrainingTokens: '2T', steps: '500K', ...published('long-training', 'a large encoder trained on ten times the text') },
  { name: 'Synthetic mobile', team: 'Elm Institute', daysAgo: 98, skill: 0.69, parameters: '25M', flops: '3e19' },
  { name: 'Synthetic course project', team: 'Ivy Students', daysAgo: 83, skill: 0.63 },
  { name: 'Synthetic discriminator', team: 'Juniper Research', daysAgo: 67, skill: 0.925, parameters: '335M', flops: '1.2e21', pretrainingTokens: '1.8T', ...published('discriminator', 'an encoder that learns to spot replaced tokens') },
  { name: 'Synthetic one-day budget', team: 'Fir Systems', daysAgo: 52, skill: 0.73, parameters: '120M', flops: '6e18', steps: '23K' },
  { name: 'Synthetic text-to-text', team: 'Katsura AI', daysAgo: 38, skill: 0.935, parameters: '11B', flops: '3e22', pretrainingTokens: '1T', ...published('text-to-text', 'an encoder-decoder that writes its label') },
  { name: 'Synthetic under review', team: 'Larch Lab', daysAgo: 24, skill: 0.915, parameters: '900M', flops: '5e21', anonymous: true },
  { name: 'Synthetic ensemble', team: 'Maple Collective', daysAgo: 12, skill: 0.945 },
  { name: 'Synthetic encoder XL', team: 'Cedar NLP', daysAgo: 3, skill: 0.955, parameters: '1.5B', flops: '8e21', pretrainingTokens: '2T', ...published('encoder-xl', 'a 48-layer encoder with relative positions') },
];

export const glue: DemoBenchmark = {
  definition: {
    ...GLUE_DEFINITION,
    description: `Nine sentence-understanding tasks in the shape of GLUE, ranked by the median of five seeds.

${DISCLAIMER}

- Send a folder for each seed, with a file for each task: \`seed-1/CoLA.tsv\` and so on.
- \`tasks.tsv\` lists each task's rows and labels.`,
    quota: { perDay: 10, perMonth: 50 },
    downloads: ['tasks.tsv'],
  },
  files: () => ({
    ...glueLabels('demo'),
    'tasks.tsv': lines([
      'task\trows\tlabels',
      ...TASKS.map(
        ({ name, rows, labels }) => `${name}\t${rows.demo}\t${labels?.join() ?? '0 to 5'}`,
      ),
    ]),
  }),
  entries: ENTRIES.map(({ skill, collapsedSeed, ...entry }) => ({
    ...entry,
    predictions: () => gluePredictions({ sizes: 'demo', name: entry.name, skill, collapsedSeed }),
  })),
};
