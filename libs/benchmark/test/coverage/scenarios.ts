/** The test sets whose intervals `npm run bench:coverage` simulates. Every metric must be in one. */
import type { DataKind } from '@holdout/metrics';
import {
  answers,
  choices,
  classes,
  type Draw,
  entities,
  even,
  groups,
  grades,
  heavyTailed,
  labelSets,
  likelihoods,
  normal,
  numbers,
  parses,
  probabilities,
  type Random,
  rankings,
  shortAnswers,
  texts,
  wordPairs,
  zipf,
} from './populations.js';

/** An id, or an id with options. */
export type MetricChoice = string | { id: string; takes?: DataKind; [option: string]: unknown };

export interface Task {
  metrics: MetricChoice[];
  /** How many examples a test set has, or clusters if there is a `clusterSize`. */
  units: number;
  draw: Draw;
  clusterSize?: (random: Random) => number;
  /** Scored as an organiser's program is, by the jackknife. */
  byProgram?: true;
}

export interface Scenario {
  family: string;
  setting: string;
  /** Each metric of a lone task is judged apart. Several tasks are judged by their average. */
  tasks: Task[];
}

const task = (
  metrics: MetricChoice[],
  units: number,
  draw: Draw,
  clusterSize?: Task['clusterSize'],
): Task => ({ metrics, units, draw, clusterSize });

const family = (name: string, settings: Record<string, Task | Task[]>): Scenario[] =>
  Object.entries(settings).map(([setting, tasks]) => ({
    family: name,
    setting,
    tasks: [tasks].flat(),
  }));

const BINARY = ['f1', 'precision', 'recall'];
const AREAS = ['roc-auc', 'average-precision'];
const BINARY_AREAS = AREAS.map((id) => ({ id, average: 'binary' }));
const LOSSES = ['log-loss', 'brier'];
const KAPPAS = ['kappa', ...['linear', 'quadratic'].map((weights) => ({ id: 'kappa', weights }))];
const CORRELATIONS = ['pearson', 'spearman'];
const RESIDUALS = ['rmse', 'mae', 'r2'];
const ERROR_RATES = ['wer', 'cer', 'ter'];
const ANSWERS = ['exact-match', 'token-f1'];
const CHOICES = ['accuracy', 'accuracy-norm'].map((id) => ({ id, takes: 'choices' as const }));
const SHORT_ANSWERS = [...ANSWERS, 'numeric-match'].map((id) => ({
  id,
  takes: 'short-answers' as const,
}));
const ENTITIES = ['entity-f1', 'entity-precision', 'entity-recall'];
const MACRO_ENTITIES = { id: 'entity-f1', average: 'macro' };
const RANKINGS = ['ndcg@10', 'map', 'mrr', 'mrr@10', 'precision@10', 'recall@10'];
const LIKELIHOODS = ['word-perplexity', 'token-perplexity', 'bits-per-byte'];

const ofSets = (...ids: string[]) => ids.map((id) => ({ id, takes: 'label-sets' as const }));
const BY_LABEL = ofSets('micro-f1', 'macro-f1', 'weighted-f1');
const BY_ROW = ['samples-f1', 'jaccard', 'subset-accuracy', 'hamming-loss'];
const SIX_LABELS = [0.35, 0.3, 0.25, 0.2, 0.15, 0.1];
const PARSES = ['upos', 'uas', 'las'];

const ten = () => 10;
const uneven = (random: Random) => Math.ceil(5 * Math.exp(1.2 * normal(random)));

export const ZIPF_CLASSES = task(['macro-f1'], 800, classes(zipf(60), 0.7));

export const SCENARIOS: Scenario[] = [
  ...family('Accuracy', {
    '500 examples': task(['accuracy', 'micro-f1'], 500, classes(even(3), 0.7)),
    '20 examples': task(['accuracy', 'micro-f1'], 20, classes(even(2), 0.6)),
    '200 examples, 99% right': task(['accuracy', 'micro-f1'], 200, classes(even(2), 0.98)),
  }),
  ...family('MCC', {
    '1,000 examples, 30% positive': task(['mcc'], 1000, classes([7, 3], 0.6)),
    '50 examples': task(['mcc'], 50, classes([7, 3], 0.6)),
    '500 examples, 2% positive': task(['mcc'], 500, classes([98, 2], 0.6)),
  }),
  ...family('Binary F1', {
    '400 examples, 68% positive': task(BINARY, 400, classes([32, 68], 0.7)),
    '500 examples, 2% positive': task(BINARY, 500, classes([98, 2], 0.6)),
    '500 examples, 6% positive': task(BINARY, 500, classes([94, 6], 0.8)),
    '200 examples, F1 near 98': task(['f1'], 200, classes(even(2), 0.96)),
  }),
  ...family('Macro and weighted F1', {
    '6 even classes, 300 examples': task(['macro-f1', 'weighted-f1'], 300, classes(even(6), 0.7)),
    '3 even classes, 40 examples': task(['macro-f1', 'weighted-f1'], 40, classes(even(3), 0.7)),
    '3 classes, one of 1%, 500 examples': task(['macro-f1'], 500, classes([60, 39, 1], 0.7)),
    '3 classes, one of 1%, 300 examples': task(['macro-f1'], 300, classes([60, 39, 1], 0.85)),
    '10 Zipf classes, 500 examples': task(['macro-f1'], 500, classes(zipf(10), 0.7)),
    '20 Zipf classes, 300 examples': task(['macro-f1'], 300, classes(zipf(20), 0.7)),
    '60 Zipf classes, 800 examples': { ...ZIPF_CLASSES, metrics: ['macro-f1', 'weighted-f1'] },
    '60 Zipf classes, by a program': { ...ZIPF_CLASSES, byProgram: true },
    '6 even classes, by a program': {
      ...task(['macro-f1'], 800, classes(even(6), 0.7)),
      byProgram: true,
    },
    '60 even classes, 300 examples': task(['macro-f1', 'weighted-f1'], 300, classes(even(60), 0.7)),
    '60 even classes, 900 examples': task(['macro-f1'], 900, classes(even(60), 0.7)),
  }),
  ...family('Groups', {
    '83 passages of 10 questions': task(['group-accuracy'], 83, groups(2, 8, 0.8), ten),
    '178 pairs': task(['group-accuracy', 'group-agreement'], 178, groups(2, 2, 0.8)),
    '178 pairs, agreement near 97': task(['group-agreement'], 178, groups(2, 2, 0.99)),
    '30 pairs': task(['group-accuracy', 'group-agreement'], 30, groups(2, 2, 0.8)),
  }),
  ...family('Agreement', {
    '5 grades, 300 examples': task(['balanced-accuracy', ...KAPPAS], 300, grades(5, 0.8)),
    '5 grades, 40 examples': task(['balanced-accuracy', ...KAPPAS], 40, grades(5, 0.8)),
    'a class of 1%, 500 examples': task(
      ['balanced-accuracy', 'kappa'],
      500,
      classes([60, 39, 1], 0.7),
    ),
  }),
  ...family('Areas', {
    '500 examples, 30% positive': task(BINARY_AREAS, 500, probabilities([7, 3], 1)),
    '12,000 examples, 2% positive': task(BINARY_AREAS, 12_000, probabilities([98, 2], 1)),
    '5 even classes, 300 examples': task(AREAS, 300, probabilities(even(5), 1.5)),
    '50 examples': task(BINARY_AREAS, 50, probabilities([7, 3], 1)),
    '100 examples': task(BINARY_AREAS, 100, probabilities([7, 3], 1)),
    '500 examples, 2% positive': task(BINARY_AREAS, 500, probabilities([98, 2], 1)),
    '20 Zipf classes, 800 examples': task(AREAS, 800, probabilities(zipf(20), 2)),
  }),
  ...family('Log loss, Brier, top-k', {
    '5 classes, 500 examples': task([...LOSSES, 'top-k'], 500, probabilities(even(5), 1.5)),
    '50 examples': task([...LOSSES, 'top-k'], 50, probabilities(even(5), 1.5)),
    '300 examples, overconfident': task(LOSSES, 300, probabilities(even(2), 2, 3)),
  }),
  ...family('Calibration', {
    '2,000 examples, overconfident': task(['ece'], 2000, probabilities(even(5), 1.5, 2.5)),
    '200 examples, overconfident': task(['ece'], 200, probabilities(even(5), 1.5, 2.5)),
    '1,000 examples, a little overconfident': task(['ece'], 1000, probabilities(even(5), 1.5, 1.2)),
    '1,000 examples, calibrated': task(['ece'], 1000, probabilities(even(5), 1.5)),
    '200 examples of 2 classes, calibrated': task(['ece'], 200, probabilities(even(2), 2)),
  }),
  ...family('Correlation', {
    '300 normal pairs': task(CORRELATIONS, 300, numbers(0.8)),
    '30 pairs': task(CORRELATIONS, 30, numbers(0.8)),
    '10 pairs': task(CORRELATIONS, 10, numbers(0.8)),
    '100 pairs, correlation 98': task(CORRELATIONS, 100, numbers(0.98)),
    "300 pairs, Student's tails (3 degrees)": task(CORRELATIONS, 300, heavyTailed(numbers(0.7), 3)),
    '500 log-normal pairs': task(['pearson'], 500, numbers(0.7, Math.exp)),
  }),
  ...family('Kendall', {
    '300 normal pairs': task(['kendall'], 300, numbers(0.8)),
    '30 pairs': task(['kendall'], 30, numbers(0.8)),
    '1,200 pairs with ties': task(['kendall'], 1200, wordPairs),
  }),
  ...family('Residuals', {
    '300 normal pairs': task(RESIDUALS, 300, numbers(0.8)),
    '30 pairs': task(RESIDUALS, 30, numbers(0.8)),
    "300 pairs, Student's tails (3 degrees)": task(RESIDUALS, 300, heavyTailed(numbers(0.7), 3)),
  }),
  ...family('Answers', {
    '500 questions': task(ANSWERS, 500, answers(0.75)),
    '30 questions': task(ANSWERS, 30, answers(0.75)),
    '150 questions, 97% right': task(ANSWERS, 150, answers(0.97)),
    '150 questions, 92% right': task(ANSWERS, 150, answers(0.92)),
  }),
  ...family('Multiple choice', {
    '500 questions': task(CHOICES, 500, choices(1.5, 1)),
    '30 questions': task(CHOICES, 30, choices(1.5, 1)),
    '200 questions, nearly all right': task(CHOICES, 200, choices(6, 1)),
    '100 questions, asked 4 times': task(CHOICES, 100, choices(1.5, 4)),
  }),
  ...family('Short answers', {
    '500 questions': task(SHORT_ANSWERS, 500, shortAnswers(0.6, 1)),
    '30 questions, asked 8 times': task(SHORT_ANSWERS, 30, shortAnswers(0.3, 8)),
    '200 questions, 3% right': task(SHORT_ANSWERS, 200, shortAnswers(0.015, 1)),
  }),
  ...family('Entities', {
    '400 sentences, 4 types': task([...ENTITIES, MACRO_ENTITIES], 400, entities(even(4), 0.85)),
    '30 sentences': task(['entity-f1'], 30, entities(even(4), 0.85)),
    '200 sentences, 30 Zipf types': task([MACRO_ENTITIES], 200, entities(zipf(30), 0.7)),
  }),
  ...family('Multi-label', {
    '6 labels, 500 rows': task(
      [...BY_LABEL, ...BY_ROW, ...ofSets('precision', 'recall')],
      500,
      labelSets(SIX_LABELS, 0.7),
    ),
    '6 labels, 40 rows': task([...BY_LABEL, ...BY_ROW], 40, labelSets(SIX_LABELS, 0.7)),
    '28 Zipf labels, 500 rows': task(
      BY_LABEL,
      500,
      labelSets(
        zipf(28).map((share) => 0.3 * share),
        0.7,
      ),
    ),
    '28 Zipf labels, 150 rows': task(
      ofSets('macro-f1'),
      150,
      labelSets(
        zipf(28).map((share) => 0.3 * share),
        0.7,
      ),
    ),
  }),
  ...family('Parsing', {
    '300 sentences': task(PARSES, 300, parses(0.88)),
    '25 sentences': task(PARSES, 25, parses(0.88)),
  }),
  ...family('BLEU, chrF, ROUGE', {
    '150 sentences': task(
      ['bleu', 'chrf', 'chrf++', 'rouge1', 'rouge2', 'rougeL', 'rougeLsum'],
      150,
      texts(0.6),
    ),
    '20 sentences': task(['bleu', 'chrf', 'rouge2'], 20, texts(0.6)),
    '150 sentences, BLEU near 2': task(['bleu', 'rouge2'], 150, texts(0.08)),
  }),
  ...family('Error rates', {
    '150 sentences': task(ERROR_RATES, 150, texts(0.8)),
    '20 sentences': task(ERROR_RATES, 20, texts(0.8)),
    '150 sentences, WER near 2': task(['wer', 'cer'], 150, texts(0.988)),
  }),
  ...family('Rankings', {
    '50 queries': task(RANKINGS, 50, rankings(8, 1)),
    '10 queries': task(['ndcg@10', 'map', 'mrr'], 10, rankings(8, 1)),
    '50 queries, MRR near 95': task(['ndcg@10', 'mrr'], 50, rankings(8, 2.8)),
    '200 queries of one relevant document': task(['mrr@10', 'recall@10'], 200, rankings(1, 0.5)),
  }),
  ...family('Likelihoods', {
    '300 documents': task(LIKELIHOODS, 300, likelihoods(0.7)),
    '60 documents': task(['word-perplexity'], 60, likelihoods(0.7)),
    '10 documents': task(['word-perplexity'], 10, likelihoods(0.7)),
    '200 documents of very uneven length': task(
      ['word-perplexity', 'bits-per-byte'],
      200,
      likelihoods(2),
    ),
  }),
  ...family('Words', {
    'similarity, 353 pairs': task(['spearman'], 353, wordPairs),
    'similarity, 30 pairs': task(['spearman'], 30, wordPairs),
    'analogy, 2,000 independent questions': task(['accuracy'], 2000, classes(even(2), 0.2)),
  }),
  ...family('Clusters', {
    '100 of 10 examples': task(['accuracy', 'macro-f1'], 100, classes(even(3), 0.7), ten),
    '8 of 10': task(['accuracy', 'macro-f1'], 8, classes(even(3), 0.7), ten),
    '3 of 10': task(['accuracy', 'macro-f1'], 3, classes(even(3), 0.7), ten),
    '35 of 10 questions': task(ANSWERS, 35, answers(0.75), ten),
    '200 uneven': task(['accuracy', 'macro-f1'], 200, classes(even(3), 0.7), uneven),
    '30 uneven': task(['accuracy', 'macro-f1'], 30, classes(even(3), 0.7), uneven),
    '30 uneven, of pairs': task(CORRELATIONS, 30, numbers(0.8), uneven),
    '8 uneven': task(['accuracy', 'macro-f1'], 8, classes(even(3), 0.7), uneven),
  }),
  ...family('Suites', {
    'MCC, F1 with accuracy, Pearson, and accuracy on 71 examples': [
      task(['mcc'], 500, classes([7, 3], 0.6)),
      task(['f1', 'accuracy'], 400, classes([32, 68], 0.7)),
      task(['pearson'], 500, numbers(0.85)),
      task(['accuracy'], 71, classes(even(2), 0.3)),
    ],
    'accuracy, and macro F1 of 60 Zipf classes': [
      task(['accuracy'], 500, classes(even(3), 0.7)),
      ZIPF_CLASSES,
    ],
    '12 macro F1s of 10 Zipf classes, 150 examples each': new Array<Task>(12).fill(
      task(['macro-f1'], 150, classes(zipf(10), 0.7)),
    ),
  }),
];
