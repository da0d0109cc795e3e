import { MetricError, type PreparedMetric } from '../metric.js';
import { checkSameLength } from '../rows.js';
import { type SummedStatistics, tallySums } from '../summed.js';
import type { TextData } from './data.js';
import { type Numberer, Vocabulary } from './vocabulary.js';

export const TEXT_METRIC = {
  takes: 'texts',
  direction: 'higher',
  range: [0, 1],
  scale: 100,
} as const;

/** A metric that sums statistics of each prediction against its references. */
export interface SegmentStatistics<Segment> extends Pick<
  SummedStatistics,
  'width' | 'whole' | 'value'
> {
  stem?: (word: string) => string;
  /** The form in which texts are compared. */
  encode: (text: string, number: Numberer) => Segment;
  add: (prediction: Segment, references: Segment[], sums: Float64Array, at: number) => void;
}

/** Encodes the references once, for any number of runs. */
export function fromSegments<Segment>(
  gold: TextData['gold'],
  { stem, encode, width, whole, add, value }: SegmentStatistics<Segment>,
): PreparedMetric<'texts'> {
  checkList('gold', gold);
  const vocabulary = new Vocabulary(stem);
  const references = Array.from(gold, (texts, row) =>
    referencesOf(texts, row).map((text) => encode(text, vocabulary.learn)),
  );
  return {
    tally(predictions, blocks) {
      checkList('predictions', predictions);
      checkSameLength(references, predictions);
      const wrong = Array.from(predictions).findIndex((text) => typeof text !== 'string');
      if (wrong >= 0) throw new MetricError(`The prediction of row ${wrong} must be a string.`);
      const number = vocabulary.reader();
      return tallySums(
        {
          rows: references.length,
          width,
          whole,
          add: (row, sums, at) => add(encode(predictions[row], number), references[row], sums, at),
          value,
        },
        blocks,
      );
    },
  };
}

/** Refuses a string, which would otherwise be read as a list of its characters. */
function checkList(what: string, rows: unknown): void {
  if (typeof rows === 'string') {
    throw new MetricError(`Give the ${what} as a list with one element a segment, not a string.`);
  }
}

function referencesOf(gold: unknown, row: number): string[] {
  const texts: unknown[] = Array.isArray(gold) ? Array.from(gold) : [gold];
  if (texts.length > 0 && texts.every((text) => typeof text === 'string')) return texts;
  throw new MetricError(
    `The gold of row ${row} must be a string, or a list of one or more strings.`,
  );
}
