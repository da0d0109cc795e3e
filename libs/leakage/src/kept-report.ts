import type { Match, TaskReport } from './report.js';

export const MATCH_LISTS = [
  'duplicates',
  'validationDuplicates',
  'validationInTrain',
  'repeats',
  'sharedFields',
] as const;
export type MatchList = (typeof MATCH_LISTS)[number];

/** How many matches of a list a server shows. */
export const KEPT_MATCHES = 1000;

/** A task's report as a server stores it: counts and flags are whole, and the lists are cut. */
export interface KeptReport extends Omit<TaskReport, MatchList> {
  name: string;
  textWithheld: boolean;
  /** The phases whose gold files were read: its own, and any that serves it as train or validation. */
  goldOf: string[];
  /**
   * The closest `KEPT_MATCHES`, in an order that tells nothing of the labels, and after them as many
   * further conflicts.
   */
  lists: Record<MatchList, { found: number; matches: Match[] }>;
}
