import type { Passage, TaskExamples } from '@holdout/formats';
import type { TaskReport } from '../report.js';
import { canaryFinder, type CanaryReport } from './canary.js';
import { GramIndex } from './gram-index.js';
import { type Finding, forEachGram, isCheckable, judge, overlapLength } from './rules.js';
import { Tokens } from './tokens.js';
import { WordSplitter } from './words.js';

export type { CanaryReport };

export interface Contamination {
  /** The N of the overlap rule. */
  n: number;
  /** Counts of examples. One may be both `contaminated` and `overlap`; `tooShort` were not looked for. */
  counts: Record<Finding['reasons'][number] | 'tooShort', number>;
  /** The matches in the test set's order, each with its first place in the corpus. */
  matches: (Finding & { id: string })[];
}

export interface CorpusScan {
  /** Call this with each passage of the corpus, in order. */
  see: (passage: Passage) => void;
  /** `tasks` are in the order given. */
  finish(): { tasks: Contamination[]; canary: CanaryReport };
}

/** Indexes the test examples of all tasks, so that the corpus is read once. */
export function startScan(tasks: Pick<TaskExamples, 'test'>[], canary: string): CorpusScan {
  const tokens = new Tokens();
  const indexed = tasks.map(({ test }) => {
    const examples = test.map(({ fields }) => fields.map((field) => tokens.add(field)));
    return { ids: test.map(({ id }) => id), examples, n: overlapLength(examples) };
  });
  const index = new GramIndex(tokens.hashes, (visit) => {
    for (const { examples, n } of indexed) {
      for (const fields of examples) forEachGram(fields, n, visit);
    }
  });

  const finder = canaryFinder(canary);
  let recordLine: number | undefined;
  const splitter = new WordSplitter((low, high, _, line) =>
    index.see(low, high, recordLine ?? line),
  );

  return {
    see(passage) {
      if (!passage.continues) {
        splitter.endWord();
        index.startDocument(passage.file);
      }
      recordLine = passage.record === undefined ? undefined : passage.line;
      splitter.line = passage.line;
      splitter.write(passage.text);
      finder.see(passage);
    },

    finish() {
      splitter.endWord();
      const results = indexed.map(({ ids, examples, n }) => {
        const counts = { contaminated: 0, overlap: 0, possible: 0, tooShort: 0 };
        const matches = examples.flatMap((fields, at) => {
          if (!isCheckable(fields)) counts.tooShort++;
          const finding = judge(fields, n, index);
          finding?.reasons.forEach((reason) => counts[reason]++);
          return finding ? [{ id: ids[at], ...finding }] : [];
        });
        return { n, counts, matches };
      });
      return { tasks: results, canary: finder.report };
    },
  };
}

/** The report with the scan's findings, and their flags after its own. */
export function withContamination(
  report: TaskReport,
  contamination: Contamination,
): TaskReport & { contamination: Contamination } {
  const possible = new Set(
    report.flags.filter(({ reason }) => reason === 'possible').map(({ id }) => id),
  );
  const flags = contamination.matches
    .flatMap(({ id, reasons }) => reasons.map((reason) => ({ id, reason })))
    .filter(({ id, reason }) => reason !== 'possible' || !possible.has(id));
  return { ...report, flags: [...report.flags, ...flags], contamination };
}
