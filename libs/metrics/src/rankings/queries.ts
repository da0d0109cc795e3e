import { MetricError, type PreparedMetric } from '../metric.js';
import { checkSameLength } from '../rows.js';
import { tallySums } from '../summed.js';
import type { RankingData } from './data.js';
import { rankDocuments } from './rank-documents.js';
import { RankedLines } from './ranked-lines.js';

/** Which part of a ranking is scored. It is cut first, and condensed after. */
export interface Scope {
  depth: number;
  judgedOnly: boolean;
}

/**
 * One query's value, from the grades down its ranking and all its grades, highest first. Unjudged
 * documents at the end of the ranking may be left out.
 */
export type QueryMeasure = (ranked: readonly number[], judged: readonly number[]) => number;

const UNJUDGED = -1;

/** Prepares a metric that is the mean over queries of a measure. */
export function meanOverQueries(
  gold: RankingData['gold'],
  { depth, judgedOnly }: Scope,
  measure: QueryMeasure,
): PreparedMetric<'rankings'> {
  const queries = Array.from(gold, (given, row) => {
    const grades = gradesOf(given, row);
    return { grades, judged: [...grades.values()].sort((a, b) => b - a) };
  });
  return {
    tally(predictions, blocks) {
      checkSameLength(gold, predictions);
      const add = (row: number, sums: Float64Array, at: number): void => {
        const { grades, judged } = queries[row];
        const given = predictions[row];
        const ranked =
          given instanceof RankedLines
            ? given.graded(grades, depth, UNJUDGED)
            : rankingOf(given, row, depth).map((document) => grades.get(document) ?? UNJUDGED);
        sums[at] += measure(judgedOnly ? ranked.filter((grade) => grade >= 0) : ranked, judged);
      };
      return tallySums(
        { rows: gold.length, width: 1, add, value: ([total], rows) => total / rows },
        blocks,
      );
    },
  };
}

function gradesOf(given: unknown, row: number): Map<string, number> {
  const entries = entriesOf(given);
  if (!entries) {
    throw new MetricError(`The gold of row ${row} must map document ids to finite grades.`);
  }
  return new Map(entries.map(([document, grade]) => [document, Math.trunc(grade)]));
}

function rankingOf(given: unknown, row: number, depth: number): readonly string[] {
  if (Array.isArray(given) && given.every((document) => typeof document === 'string')) {
    const top = given.slice(0, depth);
    if (new Set(top).size === top.length) return top;
    throw new MetricError(`The prediction of row ${row} has a document twice.`);
  }
  const entries = entriesOf(given);
  if (!entries) {
    throw new MetricError(
      `The prediction of row ${row} must list document ids as strings, or map them to finite scores.`,
    );
  }
  return rankDocuments(
    entries.map(([document]) => document),
    entries.map(([, score]) => score),
  ).slice(0, depth);
}

/** The entries of a map or plain object, if they all pair a string with a finite number. */
function entriesOf(given: unknown): [string, number][] | undefined {
  const kind = Object.prototype.toString.call(given);
  if (kind !== '[object Map]' && kind !== '[object Object]') return undefined;
  const entries =
    kind === '[object Map]'
      ? [...(given as Map<unknown, unknown>)]
      : Object.entries(given as Record<string, unknown>);
  const isValid = entries.every(([id, value]) => typeof id === 'string' && Number.isFinite(value));
  return isValid ? (entries as [string, number][]) : undefined;
}
