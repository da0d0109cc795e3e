import type { AnswerData } from './answers/data.js';
import type { EntityData } from './entities/data.js';
import type { LabelSetData } from './label-sets/data.js';
import type { ParseData } from './parses/data.js';
import type { GroupData } from './groups/data.js';
import type { LikelihoodData } from './likelihoods/data.js';
import type { ChoiceData, Output, RightChoice, ShortAnswerData } from './outputs/data.js';
import type { ProbabilityData } from './probabilities/data.js';
import type { RankingData } from './rankings/data.js';
import type { TextData } from './texts/data.js';

/** Each row's class, as a position in `labels`. */
export interface Classes {
  labels: readonly string[];
  of: ArrayLike<number>;
}

/** The kinds of data that metrics take. Row i of the predictions belongs to row i of the gold. */
export interface DataKinds {
  /** Predictions are positions in the gold's `labels`. */
  classes: { gold: Classes; predictions: ArrayLike<number> };
  probabilities: ProbabilityData;
  numbers: { gold: ArrayLike<number>; predictions: ArrayLike<number> };
  answers: AnswerData;
  choices: ChoiceData;
  'short-answers': ShortAnswerData;
  entities: EntityData;
  'label-sets': LabelSetData;
  parses: ParseData;
  groups: GroupData;
  texts: TextData;
  rankings: RankingData;
  likelihoods: LikelihoodData;
}

export type DataKind = keyof DataKinds;

/** Deals rows to blocks, the units of resampling. `of[row]` is below `count`, or -1 to leave the row out. */
export interface Blocks {
  count: number;
  of: Int32Array;
}

/** What a metric needs to know of one run. */
export interface Tally {
  /**
   * The metric as if block b occurred `weights[b]` times; by default each occurs once, and then no
   * digit depends on how the rows were dealt.
   * It is `null` where the metric is undefined, as every metric is on no rows.
   */
  value(weights?: ArrayLike<number>): number | null;
  /** Stands in for `value` in resampling, where that would visit every row of a large task. */
  approximate?(weights: ArrayLike<number>): number | null;
  /** The metric without each block in turn, where that is quicker than a `value` for each. */
  withoutEach?(): readonly (number | null)[];
  /** For a mean over classes, the standard error that those with few examples may give it. */
  rareSpread?: number;
  /** The value rests on so few rows, such as positives, that its resamples are lopsided. */
  restsOnFew?: boolean;
  /** The place of the last digit, if the values were rounded. */
  lastPlace?: number;
}

/** A tally that still knows the run's rows. */
export interface RowTally extends Tally {
  /** The tally that these rows would have alone. It visits no others. `blocks.of` follows `rows`. */
  part(rows: Int32Array, blocks: Blocks): Tally;
}

/** A metric that knows its gold, and scores any number of runs against it. */
export interface PreparedMetric<Kind extends DataKind> {
  /** By default all rows form one block. */
  tally(predictions: DataKinds[Kind]['predictions'], blocks?: Blocks): RowTally;
}

export type OptionValue = string | number | boolean | null | readonly string[];

/** What is true of a metric whatever its options. */
export interface MetricTraits<Kind extends DataKind> {
  readonly id: string;
  /** Rises whenever the same input gives another value. */
  readonly version: number;
  readonly takes: Kind;
  /** Which values are better. */
  readonly direction: 'higher' | 'lower';
  /** Of the values, before `scale`. */
  readonly range: readonly [number, number];
  /** Multiply by this to show a value: 100 gives points, 1 leaves it as it is. */
  readonly scale: 100 | 1;
  /** How many decimals a value in its own units is shown with. Points have two. */
  readonly decimals?: number;
  /** Its value is in the gold's units, so no value is small or large in itself. It has no `decimals`. */
  readonly inUnitsOfGold?: true;
  /** It squares errors, so it rests on the largest ones, which a test set may happen to lack. */
  readonly squaresErrors?: true;
  /** What leaves it without a value, if not that all predictions are the same. */
  readonly undefinedWhen?: string;
  /** Its value is the share of rows that are right, so it gets Wilson's interval. */
  readonly proportion?: true;
}

/** A metric with its options settled. */
export interface Metric<Kind extends DataKind> extends MetricTraits<Kind> {
  /** Every option with its default, but for those that are absent unless given. */
  readonly options: Readonly<Record<string, OptionValue>>;
  /** Id, version and every option: values with one signature were computed alike. */
  readonly signature: string;
  /** Throws a `MetricError` if the options do not fit the gold's labels, and needs no rows to tell. */
  prepare(gold: DataKinds[Kind]['gold']): PreparedMetric<Kind>;
  /** The words that it sees in a text, if its value depends on where one word ends and the next starts. */
  words?: (text: string) => string[];
  /** The answer that it finds in each of a language model's outputs for one row. Null is none. */
  answers?: (outputs: readonly Output[], gold?: Pick<RightChoice, 'lengths'>) => unknown[];
}

/** Narrow it by `takes`. */
export type AnyMetric = { [Kind in DataKind]: Metric<Kind> }[DataKind];

/** A metric was asked for with an id, an option or data that it cannot take. */
export class MetricError extends Error {
  /** The option at fault, if one is. */
  readonly option?: string;

  constructor(message: string, option?: string) {
    super(message);
    this.name = 'MetricError';
    this.option = option;
  }
}
