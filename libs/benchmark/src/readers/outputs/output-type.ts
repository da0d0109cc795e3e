/** What the task types share whose predictions are a language model's outputs. */
import type { Problem } from '@holdout/formats';
import type { Output } from '@holdout/metrics';
import {
  type CheckedRun,
  constantPredictions,
  type Finding,
  firstFindings,
  type PredictionRequest,
  type ScoredTask,
  type TaskManifest,
} from '../../model/index.js';
import { chanceFindings } from '../chance.js';
import { fingerprintOf } from '../fingerprint.js';
import { refuseLog } from '../logs/entries.js';
import { LOG_NAMING } from '../logs/file-names.js';
import { checkMarkup, unsharedMarkup } from '../markup/find-markup.js';
import { type RowTaskType, rowTaskType, type RowType } from '../rows/row-type.js';
import { aligned, type Joined } from '../tables/join.js';
import type { RowGold } from '../tables/read-gold.js';
import type { Reading } from '../texts/read-texts.js';
import {
  answerTable,
  type OutputKind,
  unansweredFindings,
  warnOfUnanswered,
} from './unanswered.js';

/** For each row, one output, or several if the model was asked repeatedly. */
export type OutputRun = Joined<ArrayLike<Output[]>>;

export const GOLD_NAMES = {
  label: ['answer', 'answers', 'answer_key', 'target'],
  id: ['question_id'],
};

/** Columns that hold the outputs if none has a name that all task types know. */
export const ANSWER_NAMES = ['answer', 'output', 'response', 'completion', 'text', 'label'];

/** MMLU-Pro's scripts write the model's text under these names, beside their own extraction as `pred`. */
export const rawTextNames = ({ options }: TaskManifest): string[] =>
  options?.extract ? ['generated_text', 'model_outputs'] : [];

interface OutputType<Label>
  extends Omit<RowType<Label, Output[]>, 'takes' | 'predictionFormat'>, OutputKind<Label> {
  /** Reads a file that is no harness's log. */
  readFile(request: PredictionRequest): Promise<Reading<Output[]>>;
  /** Warnings on one run's outputs, wherever they came from. They must not depend on the gold. */
  warnOfOutputs?(task: TaskManifest, outputs: Output[]): Omit<Problem, 'file'>[];
  /** The gold's own texts, if outputs are compared with them as text. */
  textsOf?: (label: Label) => string[];
  /** Findings that would explain those that all such types get, and so replace them. */
  ownFindings?(scored: ScoredTask<OutputRun>, gold: RowGold<Label>): Finding[];
  /** Makes another row's outputs suit this label, to see what chance scores. */
  fit?: (outputs: Output[], label: Label) => Output[];
}

/** A rule of extraction leaves markup behind, so it does no harm. */
const scoresMarkup = ({ metrics }: TaskManifest): boolean =>
  metrics.some(({ averaged, options }) => averaged && !options.extract);

/** Each row's first output, or '' for log-likelihoods. */
const firstTexts = (rows: ArrayLike<Output[]>): string[] =>
  Array.from(rows, ([first]) => (typeof first === 'string' ? first : ''));

export function outputTaskType<Label>(type: OutputType<Label>): RowTaskType<Label, Output[]> {
  function checked(
    { column, warnings, ...predictions }: Reading<Output[]>,
    { task, source: { name: file } }: PredictionRequest,
  ): CheckedRun<OutputRun> {
    const { values } = predictions;
    const own = type.warnOfOutputs?.(task, values.flat()) ?? [];
    const markup = checkMarkup(task, file, scoresMarkup(task) ? firstTexts(values) : []);
    return {
      predictions,
      fingerprint: fingerprintOf(values.map((outputs) => `${JSON.stringify(outputs)}\n`)),
      column,
      warnings: [...warnings, ...own.map((warning) => ({ ...warning, file })), ...markup.warnings],
      doubts: [
        ...warnOfUnanswered(type, task, values).map((warning) => ({ ...warning, file })),
        ...(type.textsOf ? markup.doubts : []),
      ],
    };
  }

  function markupFindings(scored: ScoredTask<OutputRun>, gold: RowGold<Label>): Finding[] {
    const { textsOf } = type;
    if (!textsOf || !scoresMarkup(scored.task)) return [];
    return unsharedMarkup(scored, {
      predicted: (run) => firstTexts(aligned(gold, run)),
      gold: (row) => textsOf(gold.values[row]),
    });
  }

  return rowTaskType<Label, Output[]>({
    goldNames: GOLD_NAMES,
    textName: 'question',
    naming: LOG_NAMING,

    readPredictions: async (request) => checked(await type.readFile(request), request),

    fromLog({ outputs: values, warnings }, request) {
      if (type.takes !== 'choices' && values.flat().some(Array.isArray)) {
        const message = `This log has log-likelihoods of choices, but ${request.task.name} takes generated text. Run a task whose \`output_type\` is \`generate_until\`.`;
        refuseLog(request.source.name, message);
      }
      return checked({ values, byPosition: false, warnings }, request);
    },

    breakdown: (task, gold, run, { isKept }) => [
      answerTable(type, task, gold.values, aligned(gold, run), isKept),
    ],

    findings: (scored, gold) => [
      ...firstFindings(
        () => type.ownFindings?.(scored, gold) ?? [],
        () => unansweredFindings(type, scored, gold),
        () => constantPredictions(scored, ({ values }) => Array.from(values, String)),
        () =>
          chanceFindings(scored, {
            takes: type.takes,
            labels: gold.values,
            fileRows: gold.fileRows,
            valuesOf: (run) => aligned(gold, run),
            fit: type.fit,
          }),
      ),
      ...markupFindings(scored, gold),
    ],

    ...type,
  });
}
