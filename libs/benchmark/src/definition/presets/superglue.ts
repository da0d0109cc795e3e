import type { PresetTask } from './preset.js';

type Part = Omit<PresetTask, 'name'>;

const classes = (labels: string[], text: string[]): Part => ({
  type: 'classification',
  labels,
  metrics: [{ id: 'accuracy' }],
  aliases: [],
  layout: { textNames: [text] },
});

/** Hugging Face's export has 0 and 1 for these. */
const yesOrNo = (text: string[]): Part => ({
  ...classes(['false', 'true'], text),
  labelAliases: { 0: 'false', 1: 'true' },
});

const PREMISE = ['premise', 'hypothesis'];
const SENTENCES = ['sentence1', 'sentence2'];
const TWO_WAY = ['entailment', 'not_entailment'];
const THREE_WAY = ['entailment', 'contradiction', 'neutral'];

const entailment = (labels: string[], text = PREMISE): Part => ({
  ...classes(labels, text),
  layout: { textNames: [text], exportedClasses: labels },
});

/** Keys of AX-b. Each lists the phenomena of its kind that a pair shows. */
const CATEGORIES = ['lexical-semantics', 'predicate-argument-structure', 'logic', 'knowledge'];

/** The tasks, in the order of SuperGLUE's leaderboard. */
const TASKS: PresetTask[] = [
  { name: 'BoolQ', ...yesOrNo(['question', 'passage']), knownSizes: { dev: 3270, test: 3245 } },
  {
    name: 'CB',
    ...entailment(THREE_WAY),
    // A class counts even if neither the gold nor the predictions have it.
    metrics: [{ id: 'macro-f1', labels: THREE_WAY }, { id: 'accuracy' }],
    knownSizes: { dev: 56, test: 250 },
  },
  {
    name: 'COPA',
    ...classes(['0', '1'], ['premise', 'choice1', 'choice2']),
    knownSizes: { dev: 100, test: 500 },
  },
  {
    name: 'MultiRC',
    ...classes(['0', '1'], ['passage.text', 'questions.question', 'text']),
    nested: 'passage.questions.answers',
    columns: { id: 'idx', group: 'questions.idx', cluster: 'root.idx' },
    metrics: [
      { id: 'f1', name: 'f1a' },
      { id: 'group-accuracy', name: 'exact-match' },
    ],
    knownSizes: { dev: 4848, test: 9693 },
  },
  {
    name: 'ReCoRD',
    type: 'extractive-qa',
    nested: 'qas',
    metrics: [
      { id: 'token-f1', rules: 'v1' },
      { id: 'exact-match', rules: 'v1' },
    ],
    aliases: [],
  },
  { name: 'RTE', ...entailment(TWO_WAY), knownSizes: { dev: 277, test: 3000 } },
  { name: 'WiC', ...yesOrNo(SENTENCES), knownSizes: { dev: 638, test: 1400 } },
  { name: 'WSC', ...yesOrNo(['text', 'target']), knownSizes: { dev: 104, test: 146 } },
];

const DIAGNOSTICS: PresetTask[] = [
  {
    name: 'AX-b',
    ...entailment(TWO_WAY, SENTENCES),
    metrics: [{ id: 'mcc' }],
    report: [{ id: 'accuracy' }],
    usualSlices: CATEGORIES.map((column) => ({ column, separator: ';', any: true })),
  },
  {
    name: 'AX-g',
    ...entailment(TWO_WAY),
    // A pair's premises differ in a pronoun, and its hypothesis is its own. `pair_id` differs in every row.
    columns: { id: 'idx', group: 'hypothesis' },
    metrics: [{ id: 'group-agreement', name: 'gender-parity' }],
    report: [{ id: 'accuracy' }],
  },
];

export const superglue: PresetTask[] = [
  // The download's own test files come last, since they have no labels unless someone added them.
  ...TASKS.map((task) => ({
    ...task,
    goldNames: [
      `test-labels/${task.name}.jsonl`,
      `labels/${task.name}.jsonl`,
      `${task.name}/val.jsonl`,
      `${task.name}/test.jsonl`,
    ],
  })),
  ...DIAGNOSTICS.map((task) => ({
    ...task,
    weight: 0,
    optional: true,
    goldNames: [`${task.name}/${task.name}.jsonl`],
  })),
];
