import { MetricError } from '../metric.js';
import { checkSameLength } from '../rows.js';
import type { Entity, EntityData, TagScheme } from './data.js';
import { entityFinder } from './find-entities.js';

export interface SentenceEntities {
  actual: Entity[];
  predicted: Entity[];
  /** The entities that are in both, with the same type, start and end. */
  correct: Entity[];
}

/** PyTorch's `ignore_index`, which marks sub-words and padding. */
const isScored = (tag: unknown): boolean => tag !== -100 && tag !== '-100';

/** Finds the gold's entities once. The result matches a run's with them, sentence by sentence. */
export function entityMatcher(
  gold: EntityData['gold'],
  scheme: TagScheme | undefined,
): (predictions: EntityData['predictions']) => SentenceEntities[] {
  const findInGold = entityFinder(scheme);
  const sentences = Array.from(gold, (tags, row) => {
    checkList(tags, 'gold', row);
    const isWhole = tags.every(isScored);
    const actual = findInGold(isWhole ? tags : tags.filter(isScored), 'gold tags', row);
    const perfect: SentenceEntities = { actual, predicted: actual, correct: actual };
    return { tags, isWhole, perfect };
  });

  return (predictions) => {
    checkSameLength(gold, predictions);
    const find = entityFinder(scheme);
    return sentences.map(({ tags, isWhole, perfect }, row) => {
      const given = predictions[row];
      checkList(given, 'prediction', row);
      if (given.length !== tags.length) {
        throw new MetricError(
          `Row ${row} has ${given.length} predicted tags for ${tags.length} tokens: give one for each.`,
        );
      }
      // This is a shortcut, since a good model tags most sentences exactly as the gold does.
      if (areEqual(given, tags)) return perfect;
      const { actual } = perfect;
      const scored = isWhole ? given : given.filter((_, at) => isScored(tags[at]));
      const predicted = find(scored, 'predicted tags', row);
      return { actual, predicted, correct: shared(actual, predicted) };
    });
  };
}

function checkList(tags: unknown, what: string, row: number): void {
  if (Array.isArray(tags)) return;
  throw new MetricError(`The ${what} of row ${row} must be a list of tags, one for each token.`);
}

function areEqual(a: readonly unknown[], b: readonly unknown[]): boolean {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

/** Both lists are in the order of their ends, and no two entities of one list share an end. */
function shared(actual: Entity[], predicted: Entity[]): Entity[] {
  let next = 0;
  return predicted.filter(({ type, start, end }) => {
    while (next < actual.length && actual[next].end < end) next++;
    const match = actual.at(next);
    return match?.end === end && match.start === start && match.type === type;
  });
}
