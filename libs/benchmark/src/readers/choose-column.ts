/** Chooses the column of predictions, for every task type. `docs/reference/formats.md` has the rules. */
import type { Problem } from '@holdout/formats';
import type { ChosenColumn } from '../model/index.js';
import {
  isBareOutput,
  isPlainlyPrediction,
  kindOfName,
  type NameKind,
  namesHypothesis,
} from './column-names.js';
import { chosenColumn, refuseDoubt, refuseNoColumn, warnOfDoubt } from './column-doubts.js';
import { type Columns, columnsNamed } from './columns.js';

export const PREDICTION_NAMES = [
  'prediction',
  'predictions',
  'pred',
  'preds',
  'predicted',
  'predicted_label',
  'pred_label',
  'y_pred',
];

/** A task type's names for its column of predictions. */
export interface ValueNames {
  /** The type's own names for the column, which count as `prediction` does. */
  names?: string[];
  /** Names that may also mean the gold, and so count only if no name means a model's output. */
  fallbackNames: string[];
  /** The gold has no values of this kind, so no column can be a copy of it. */
  hasNoGold?: true;
}

export interface ColumnQuestion extends ValueNames {
  table: Columns;
  /** The columns to choose from: not those of ids. */
  candidates: number[];
  /** Whether a column's cells look like predictions. It is asked only if names leave a doubt. */
  fits: (column: number) => boolean;
  /** Any text is a valid prediction, so cells cannot show that a name misleads. */
  isFreeText?: boolean;
  /** The column that the format has by convention, as CoNLL has its last. */
  usual?: number;
  chosen?: ChosenColumn;
}

export interface Choice {
  value: number;
  warnings: Problem[];
}

/**
 * A file that has one of the listed names, or a `usual` column, has always been scored. So a doubt
 * about it is a warning, where any other file is refused.
 */
export function chooseColumn(question: ColumnQuestion): Choice {
  const { table, candidates, fits, names = [], fallbackNames } = question;
  const chosen = chosenColumn(table, question.chosen);
  if (chosen !== undefined) return byChoice(question, chosen);
  const among = (some: string[]): number[] =>
    columnsNamed(table, some).filter((at) => candidates.includes(at));

  const exact = among(['prediction']);
  const listed = [exact, among(names), among(PREDICTION_NAMES)].find((some) => some.length > 0);
  if (listed) {
    if (listed.length > 1) refuseDoubt(table, listed);
    const others = exact.length > 0 ? [] : ofKind(question, 'prediction');
    return choice(
      question,
      listed[0],
      others.filter((at) => at !== listed[0] && fits(at)),
    );
  }

  const fallbacks = among(fallbackNames);
  const usual = fallbacks.length === 1 ? fallbacks[0] : question.usual;
  const [output, ...rivals] = modelOutputs(question);
  if (output !== undefined) {
    if (rivals.length > 0 && usual === undefined) refuseDoubt(table, [output, ...rivals]);
    return choice(question, output, [...rivals, ...rivalsOfOutput(question, output, fallbacks)]);
  }
  if (usual !== undefined) return byConvention(question, usual);
  if (fallbacks.length > 1) refuseDoubt(table, fallbacks);
  return byElimination(question);
}

const nameAt = ({ table }: ColumnQuestion, column: number): string => table.header?.[column] ?? '';

const kindAt = (question: ColumnQuestion, column: number): NameKind =>
  kindOfName(nameAt(question, column), question.fallbackNames);

const ofKind = (question: ColumnQuestion, ...kinds: NameKind[]): number[] =>
  question.candidates.filter((at) => kinds.includes(kindAt(question, at)));

function choice(question: ColumnQuestion, value: number, rivals: number[]): Choice {
  const isGold = kindAt(question, value) === 'gold';
  const isSure = rivals.length === 0 && !isGold;
  return { value, warnings: isSure ? [] : [warnOfDoubt(question.table, value, rivals, isGold)] };
}

/** A choice of `label` for a whole suite may have been meant for another of its files. */
function byChoice(question: ColumnQuestion, value: number): Choice {
  const { table, chosen, fallbackNames } = question;
  const isShared = chosen?.isOptional && columnsNamed(table, fallbackNames).includes(value);
  const rivals = isShared ? ofKind(question, 'prediction') : [];
  const isSure = rivals.length === 0 || rivals.includes(value);
  return { value, warnings: isSure ? [] : [warnOfDoubt(table, value, rivals)] };
}

const isHypothesis = (question: ColumnQuestion, column: number): boolean =>
  namesHypothesis(nameAt(question, column));

/** The likeliest column with a name for a model's output, followed by those that are as likely. */
function modelOutputs(question: ColumnQuestion): number[] {
  const { fits, isFreeText, fallbackNames } = question;
  const preferFitting = (some: number[]): number[] =>
    some.length > 1 && some.some(fits) ? some.filter(fits) : some;
  const hasPremise = columnsNamed(question.table, ['premise']).length > 0;
  const mayHold = (at: number): boolean =>
    !(hasPremise && isHypothesis(question, at)) &&
    (isFreeText || isPlainlyPrediction(nameAt(question, at), fallbackNames) || fits(at));
  const [predictions, outputs] = (['prediction', 'output'] as const).map((kind) =>
    preferFitting(ofKind(question, kind).filter(mayHold)),
  );
  if (predictions.length > 0) return predictions;
  const bare = outputs.filter((at) => isBareOutput(nameAt(question, at)));
  const rest = outputs.filter((at) => !bare.includes(at));
  if (rest.length > 0 || bare.length === 0) return [...rest, ...bare];
  const shared = columnsNamed(question.table, fallbackNames);
  const unknown = ofKind(question, 'unknown').filter((at) => !shared.includes(at));
  return [...bare, ...(isFreeText ? unknown.filter(fits) : [])];
}

/** Data sets have an `output` or a `response` too, so such a name does not settle every doubt. */
function rivalsOfOutput(question: ColumnQuestion, output: number, fallbacks: number[]): number[] {
  if (kindAt(question, output) !== 'output') return [];
  if (!question.isFreeText) {
    return ofKind(question, 'unknown').filter((at) => !fallbacks.includes(at) && question.fits(at));
  }
  // Beside a raw `response`, an `answer` may be the gold or the part of it that is to be scored.
  const never = columnsNamed(question.table, ['text', 'label']);
  return fallbacks.filter((at) => kindAt(question, at) === 'unknown' && !never.includes(at));
}

/** Reads a column such as `label`, which holds the predictions unless another does. */
function byConvention(question: ColumnQuestion, usual: number): Choice {
  const { fits, hasNoGold } = question;
  const unknown = ofKind(question, 'unknown').filter((at) => at !== usual && fits(at));
  // A model's raw text or scores beside `label` suggest that `label` is the gold.
  const raw = ofKind(question, 'prediction', 'output', 'detail').filter(
    (at) => at !== usual && (hasNoGold ? fits(at) : !isHypothesis(question, at)),
  );
  const isGoldByPlace = usual === question.usual && kindAt(question, usual) === 'gold';
  return isGoldByPlace && unknown.length === 1
    ? choice(question, unknown[0], [usual])
    : choice(question, usual, [...unknown, ...raw]);
}

/** No name is known, as where a file has the gold's own header. One column may be left all the same. */
function byElimination(question: ColumnQuestion): Choice {
  const { table, candidates, fits, isFreeText } = question;
  const [only] = candidates;
  const isOnly =
    candidates.length === 1 && fits(only) && !(isFreeText && kindAt(question, only) === 'other');
  if (isOnly) return choice(question, only, []);

  const possible = ofKind(question, 'unknown', 'detail', 'gold').filter(fits);
  if (possible.length > 1) refuseDoubt(table, possible);
  if (possible.length === 1 && kindAt(question, possible[0]) !== 'gold') {
    // Among several columns, the one with numbers may as well be an input, such as a year.
    const [value] = possible;
    return { value, warnings: table.width > 2 ? [warnOfDoubt(table, value, [])] : [] };
  }
  // Reading a column that is named as the model's tells what is wrong with its cells.
  const outputs = ofKind(question, 'prediction', 'output').filter(
    (at) => !isHypothesis(question, at),
  );
  return outputs.length === 1
    ? choice(question, outputs[0], [])
    : refuseNoColumn(table, candidates);
}
