import { defineMetric, type MetricDefinition } from '../define.js';
import { MetricError } from '../metric.js';
import { checkSameLength } from '../rows.js';
import { tallySums } from '../summed.js';
import type { ParsedWord } from './data.js';

type IsRight = (gold: ParsedWord, predicted: ParsedWord) => boolean;

/** A relation without its subtype: `nmod` for `nmod:poss`. */
export const universalRelation = (deprel: string): string =>
  deprel.includes(':') ? deprel.slice(0, deprel.indexOf(':')) : deprel;

export const PARSE_METRICS = [
  define('upos', (gold, { upos }) => upos === gold.upos),
  define('uas', (gold, { head }) => head === gold.head),
  define(
    'las',
    (gold, { head, deprel }) =>
      head === gold.head && universalRelation(deprel) === universalRelation(gold.deprel),
  ),
];

/** The share of all words that are right, punctuation included, as in the CoNLL 2018 shared task. */
function define(id: string, isRight: IsRight): MetricDefinition<'parses'> {
  return defineMetric(
    { id, version: 1, takes: 'parses', direction: 'higher', range: [0, 1], scale: 100 },
    () => (gold) => ({
      tally(predictions, blocks) {
        checkSameLength(gold, predictions);
        const right = Array.from(gold, (words, row) => {
          checkSentence('gold', words, row);
          checkSentence('prediction', predictions[row], row, words.length);
          return words.filter((word, at) => isRight(word, predictions[row][at])).length;
        });
        return tallySums(
          {
            rows: gold.length,
            width: 2,
            whole: true,
            add(row, sums, at) {
              sums[at] += right[row];
              sums[at + 1] += gold[row].length;
            },
            value: ([correct, words]) => (words === 0 ? null : correct / words),
          },
          blocks,
        );
      },
    }),
  );
}

const isWord = (word: Partial<ParsedWord> | null): boolean =>
  typeof word?.upos === 'string' && Number.isInteger(word.head) && typeof word.deprel === 'string';

function checkSentence(what: string, words: unknown, row: number, length?: number): void {
  if (!Array.isArray(words) || !words.every(isWord)) {
    throw new MetricError(
      `The ${what} of row ${row} must be a list of words, each with upos, head and deprel.`,
    );
  }
  if (length !== undefined && words.length !== length) {
    throw new MetricError(
      `Row ${row} has ${words.length} predicted words for ${length} gold ones.`,
    );
  }
}
