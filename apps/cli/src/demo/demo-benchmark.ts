import type { EntryOptions } from '../remote/send-submission.js';

/** The text of each file, by its path in a folder. */
export type Files = Record<string, string>;

export interface DemoEntry extends EntryOptions {
  /** What follows "Synthetic" in the team's name. */
  team: string;
  /** How many days before the benchmark's creation the entry is dated. At least 1. */
  daysAgo: number;
  predictions: () => Files;
}

export interface DemoBenchmark {
  /** What `benchmark.yaml` holds. */
  definition: { slug: string; title: string; description: string; [key: string]: unknown };
  /** The gold files, downloads and pages. */
  files: () => Files;
  terms?: string;
  announcement?: { title: string; text: string };
  /** A program scores it, so it is left out where no worker can run one. */
  needsSandbox?: boolean;
  entries: DemoEntry[];
}

export const DISCLAIMER =
  '**This benchmark is synthetic.** Its data, teams and entries are generated, so its scores say nothing about any model.';

export const daysAfter = (start: Date, days: number): Date =>
  new Date(start.getTime() + days * 86_400_000);

/** The last second of the day, in UTC, that is so many days from now. */
export const endOfDay = (days: number): string =>
  `${daysAfter(new Date(), days).toISOString().slice(0, 10)}T23:59:59Z`;
