import type { PresetTask } from './preset.js';

type Part = Partial<PresetTask>;

const metrics = (...ids: string[]): Part => ({ metrics: ids.map((id) => ({ id })) });

const classes = (labels: string[]): Omit<PresetTask, 'name' | 'knownSizes'> => ({
  type: 'classification',
  labels,
  ...metrics('accuracy'),
  aliases: [],
  layout: { exportedClasses: labels },
});

const binary = (zero: string, one: string): ReturnType<typeof classes> => ({
  ...classes(['0', '1']),
  labelAliases: { [zero]: '0', [one]: '1' },
  layout: {},
});

const NLI = ['entailment', 'neutral', 'contradiction'];
const twoWay = classes(['entailment', 'not_entailment']);
const threeWay = { ...classes(NLI), layout: { labelName: 'gold_label', exportedClasses: NLI } };

/** In the order of GLUE's leaderboard. */
const TASKS: PresetTask[] = [
  {
    name: 'CoLA',
    ...binary('unacceptable', 'acceptable'),
    ...metrics('mcc'),
    knownSizes: { dev: 1043, test: 1063 },
    layout: { headerless: { width: 4, label: 1 } },
  },
  {
    name: 'SST-2',
    ...binary('negative', 'positive'),
    knownSizes: { dev: 872, test: 1821 },
  },
  {
    name: 'MRPC',
    ...binary('not_equivalent', 'equivalent'),
    knownSizes: { dev: 408, test: 1725 },
    layout: { labelName: 'Quality' },
  },
  {
    name: 'STS-B',
    type: 'regression',
    range: [0, 5],
    ...metrics('spearman'),
    aliases: [],
    knownSizes: { dev: 1500, test: 1379 },
    layout: { labelName: 'score' },
  },
  {
    name: 'QQP',
    ...binary('not_duplicate', 'duplicate'),
    knownSizes: { dev: 40_430, test: 390_965 },
    layout: { labelName: 'is_duplicate' },
  },
  // Hugging Face's run_glue.py calls the matched set plain "mnli".
  {
    name: 'MNLI-m',
    ...threeWay,
    aliases: ['mnli-matched', 'mnli'],
    knownSizes: { dev: 9815, test: 9796 },
  },
  {
    name: 'MNLI-mm',
    ...threeWay,
    aliases: ['mnli-mismatched'],
    knownSizes: { dev: 9832, test: 9847 },
  },
  { name: 'QNLI', ...twoWay, knownSizes: { dev: 5463, test: 5463, olderRelease: 5740 } },
  { name: 'RTE', ...twoWay, knownSizes: { dev: 277, test: 3000 } },
  { name: 'WNLI', ...binary('not_entailment', 'entailment'), knownSizes: { dev: 71, test: 146 } },
  {
    name: 'AX',
    ...classes(NLI),
    ...metrics('mcc'),
    weight: 0,
    optional: true,
    aliases: ['diagnostic'],
    knownSizes: { test: 1104 },
  },
];

const amend = (tasks: PresetTask[], changes: Record<string, Part>): PresetTask[] =>
  tasks.map((task) => ({ ...task, ...changes[task.name] }));

const MNLI_ONCE = { 'MNLI-m': { countsAs: 'MNLI' }, 'MNLI-mm': { countsAs: 'MNLI' } };

/** The gold paths default to those within GLUE's own download. */
export const glueDev9Columns = amend(
  TASKS.filter(({ name }) => name !== 'WNLI' && name !== 'AX').map((task) => ({
    ...task,
    gold: [`${task.name}/dev.tsv`],
  })),
  {
    'MNLI-m': { gold: ['MNLI/dev_matched.tsv'] },
    'MNLI-mm': { gold: ['MNLI/dev_mismatched.tsv'] },
  },
);

export const glueDev8 = amend(glueDev9Columns, MNLI_ONCE);

export const glueOfficial = amend(TASKS, {
  ...MNLI_ONCE,
  MRPC: metrics('accuracy', 'f1'),
  QQP: metrics('accuracy', 'f1'),
  'STS-B': metrics('pearson', 'spearman'),
});

export const sst2: PresetTask[] = TASKS.filter(({ name }) => name === 'SST-2');
