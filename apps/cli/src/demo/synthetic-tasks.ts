import { normal, seededRandom, sometimes } from './random.js';

/** `demo` is quick to score; `full` has the rows of GLUE's test sets. */
export type Sizes = 'demo' | 'full';

export interface SyntheticTask {
  name: string;
  rows: Record<Sizes, number>;
  /** The classes, spelt as GLUE does. Without them, a row is a similarity from 0 to 5. */
  labels?: string[];
  /** The share of the first of two classes. By default the classes are equally common. */
  firstShare?: number;
  /** At skill 0 and at skill 1: the share of wrong answers, or the deviation of a similarity. */
  error: [number, number];
}

const BINARY = ['0', '1'];
const NLI = ['entailment', 'neutral', 'contradiction'];
const ENTAILMENT = ['entailment', 'not_entailment'];

// prettier-ignore
export const TASKS: SyntheticTask[] = [
  { name: 'CoLA', rows: { demo: 600, full: 1063 }, labels: BINARY, firstShare: 0.3, error: [0.45, 0.11] },
  { name: 'SST-2', rows: { demo: 500, full: 1821 }, labels: BINARY, error: [0.35, 0.03] },
  { name: 'MRPC', rows: { demo: 400, full: 1725 }, labels: BINARY, firstShare: 0.32, error: [0.4, 0.07] },
  { name: 'STS-B', rows: { demo: 400, full: 1379 }, error: [2.5, 0.5] },
  { name: 'QQP', rows: { demo: 700, full: 390_965 }, labels: BINARY, firstShare: 0.63, error: [0.38, 0.07] },
  { name: 'MNLI-m', rows: { demo: 600, full: 9796 }, labels: NLI, error: [0.55, 0.08] },
  { name: 'MNLI-mm', rows: { demo: 620, full: 9847 }, labels: NLI, error: [0.55, 0.085] },
  { name: 'QNLI', rows: { demo: 550, full: 5463 }, labels: ENTAILMENT, error: [0.42, 0.05] },
  { name: 'RTE', rows: { demo: 300, full: 3000 }, labels: ENTAILMENT, error: [0.49, 0.12] },
];

/** Each row's class, as a position in `labels`, or its similarity. */
function goldValues(task: SyntheticTask, sizes: Sizes): number[] {
  const random = seededRandom('gold', task.name);
  return Array.from({ length: task.rows[sizes] }, () => {
    if (!task.labels) return Math.round(random() * 25) / 5;
    if (task.firstShare) return random() < task.firstShare ? 0 : 1;
    return Math.floor(random() * task.labels.length);
  });
}

export const goldColumn = (task: SyntheticTask, sizes: Sizes): string[] =>
  goldValues(task, sizes).map((value) => task.labels?.[value] ?? value.toFixed(3));

/** One run's answers, whose errors are shared as `easeFor` describes. */
export function predictionColumn(
  task: SyntheticTask,
  run: { sizes: Sizes; name: string; skill: number; seed: number },
): string[] {
  const everyone = seededRandom('rows', task.name);
  const entry = seededRandom('entry', task.name, run.name);
  const own = seededRandom('run', task.name, run.name, run.seed);
  const [worst, best] = task.error;
  const luck = Math.exp(0.03 * normal(own));
  const error = worst * (best / worst) ** run.skill * luck;

  const { labels } = task;
  return goldValues(task, run.sizes).map((gold) => {
    if (!labels) {
      const noise = 0.6 * normal(everyone) + 0.64 * normal(entry) + 0.48 * normal(own);
      return Math.min(5, Math.max(0, gold + error * noise)).toFixed(3);
    }
    const ease = sometimes(own, 0.2, sometimes(entry, 0.4, everyone()));
    const slip = 1 + Math.floor(entry() * (labels.length - 1));
    return labels[ease < error ? (gold + slip) % labels.length : gold];
  });
}
