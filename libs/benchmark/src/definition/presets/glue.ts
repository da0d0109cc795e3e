import type { GoldLayout } from '../../model/index.js';
import type { PresetTask } from './preset.js';

type Part = Partial<PresetTask>;

const metrics = (...ids: string[]): Part => ({ metrics: ids.map((id) => ({ id })) });

const classes = (labels: string[]): Omit<PresetTask, 'name' | 'knownSizes'> => ({
  type: 'classification',
  labels,
  ...metrics('accuracy'),
  aliases: [],
});

const binary = (zero: string, one: string): ReturnType<typeof classes> => ({
  ...classes(['0', '1']),
  labelAliases: { [zero]: '0', [one]: '1' },
});

const NLI = ['entailment', 'neutral', 'contradiction'];
const SENTENCES = ['sentence1', 'sentence2'];
const PREMISES = [['premise', 'hypothesis'], SENTENCES];

const entailment = (labels: string[], layout: GoldLayout): ReturnType<typeof classes> => ({
  ...classes(labels),
  layout: { ...layout, exportedClasses: labels },
});
const twoWay = (names: string[]): ReturnType<typeof classes> =>
  entailment(['entailment', 'not_entailment'], { textNames: [names] });
const threeWay = entailment(NLI, { labelName: 'gold_label', textNames: PREMISES });

/** Columns of the labelled diagnostic set. Each lists the phenomena of its kind that a pair shows. */
const DIAGNOSTIC_CATEGORIES = [
  'Lexical Semantics',
  'Predicate-Argument Structure',
  'Logic',
  'Knowledge',
];

/** The tasks, in the order of GLUE's leaderboard. */
const TASKS: PresetTask[] = [
  {
    name: 'CoLA',
    ...binary('unacceptable', 'acceptable'),
    ...metrics('mcc'),
    knownSizes: { dev: 1043, test: 1063 },
    layout: { headerless: { width: 4, label: 1, text: [3] }, textNames: [['sentence']] },
  },
  {
    name: 'SST-2',
    ...binary('negative', 'positive'),
    knownSizes: { dev: 872, test: 1821 },
    layout: { headerless: { width: 2, label: 1, text: [0] }, textNames: [['sentence']] },
  },
  {
    name: 'MRPC',
    ...binary('not_equivalent', 'equivalent'),
    knownSizes: { dev: 408, test: 1725 },
    symmetric: true,
    layout: { labelName: 'Quality', textNames: [SENTENCES, ['#1 String', '#2 String']] },
  },
  {
    name: 'STS-B',
    type: 'regression',
    range: [0, 5],
    ...metrics('spearman'),
    aliases: [],
    knownSizes: { dev: 1500, test: 1379 },
    symmetric: true,
    layout: { labelName: 'score', textNames: [SENTENCES] },
  },
  {
    name: 'QQP',
    ...binary('not_duplicate', 'duplicate'),
    knownSizes: { dev: 40_430, test: 390_965 },
    symmetric: true,
    layout: { labelName: 'is_duplicate', textNames: [['question1', 'question2']] },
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
  {
    name: 'QNLI',
    ...twoWay(['question', 'sentence']),
    knownSizes: { dev: 5463, test: 5463, olderRelease: 5740 },
  },
  { name: 'RTE', ...twoWay(SENTENCES), knownSizes: { dev: 277, test: 3000 } },
  {
    name: 'WNLI',
    ...binary('not_entailment', 'entailment'),
    knownSizes: { dev: 71, test: 146 },
    layout: { textNames: [SENTENCES] },
  },
  {
    name: 'AX',
    ...entailment(NLI, { textNames: PREMISES }),
    ...metrics('mcc'),
    weight: 0,
    optional: true,
    aliases: ['diagnostic'],
    knownSizes: { test: 1104 },
    usualSlices: DIAGNOSTIC_CATEGORIES.map((column) => ({ column, separator: ';' })),
  },
];

const amend = (tasks: PresetTask[], changes: Record<string, Part>): PresetTask[] =>
  tasks.map((task) => ({ ...task, ...changes[task.name] }));

const MNLI_ONCE = { 'MNLI-m': { countsAs: 'MNLI' }, 'MNLI-mm': { countsAs: 'MNLI' } };

/** MNLI's two tasks share a folder, and the end of a file's name tells them apart. */
const MNLI_PARTS: Record<string, string> = { 'MNLI-m': '_matched', 'MNLI-mm': '_mismatched' };

/** A split's file in GLUE's own download. */
const downloaded = (name: string, split: string): string =>
  name in MNLI_PARTS ? `MNLI/${split}${MNLI_PARTS[name]}.tsv` : `${name}/${split}.tsv`;

/** The dev set in Hugging Face's repository, whose folders are such as `sst2`. */
const onTheHub = (name: string): string =>
  downloaded(name, 'validation').replace('-', '').replace('.tsv', '-00000-of-00001.parquet');

const withDevGold = (task: PresetTask): PresetTask => {
  const { name } = task;
  const original = downloaded(name, 'dev');
  const others = [`dev/${name}.tsv`, `${name}.tsv`, onTheHub(name)];
  return { ...task, gold: [original], goldNames: [original, ...others] };
};

/** The download's own test files come last, since they have no labels unless someone added them. */
const withTestGold = (task: PresetTask): PresetTask => {
  const { name } = task;
  const labelled = [
    `test-labels/${name}.tsv`,
    `labels/${name}.tsv`,
    downloaded(name, 'test_labels'),
  ];
  const others = [`test/${name}.tsv`, `${name}.tsv`, downloaded(name, 'test')];
  return { ...task, goldNames: [...labelled, ...others] };
};

export const glueDev9Columns = TASKS.filter(({ name }) => name !== 'WNLI' && name !== 'AX').map(
  withDevGold,
);

export const glueDev8 = amend(glueDev9Columns, MNLI_ONCE);

export const glueOfficial = amend(TASKS.map(withTestGold), {
  ...MNLI_ONCE,
  MRPC: metrics('accuracy', 'f1'),
  QQP: metrics('accuracy', 'f1'),
  'STS-B': metrics('pearson', 'spearman'),
});

/** SST-2 as a benchmark of its own. Its files need not be in a folder named after it. */
export const sst2: PresetTask[] = glueDev9Columns
  .filter(({ name }) => name === 'SST-2')
  .map((task) => ({
    ...task,
    goldNames: [
      ...(task.goldNames ?? []),
      'dev.tsv',
      'validation-00000-of-00001.parquet',
      'test.tsv',
    ],
  }));
