import { RankedLines } from '@holdout/metrics';
import { cleanId } from '../../readers/ids.js';

/** For each of the manifest's queries, its judged documents and their grades. */
export interface Judgements {
  queries: [document: string, grade: number][][];
}

/**
 * For each of the manifest's queries, its documents, best first, one a line. A run can list millions,
 * and one string a query takes a fraction of the memory of one a document.
 */
export type Rankings = string[];

export const documentsOf = (ranking: string): string[] =>
  ranking === '' ? [] : ranking.split('\n');

export const forMetrics = (ranking: string): RankedLines => new RankedLines(ranking);

/** Whether a document has a query's id, as the manifest spells it. */
export const isQuery = (document: string, query: string): boolean => cleanId(document) === query;
