import { InputError, type Problem, quote } from '@holdout/formats';
import type { CheckedRun } from '../model/index.js';
import type { RunFile, RunSources } from './discovery/discovery.js';

type Reader = (sources: RunSources) => Promise<CheckedRun<unknown>>;

interface Attempt {
  /** Names of the files, the predictions first. */
  used: string[];
  checked?: CheckedRun<unknown>;
  problems: Problem[];
  warnings: Problem[];
}

/** Reads one seed's files for one task. Given files for two splits, it takes those with the task's ids. */
export async function readRun(run: RunFile, read: Reader): Promise<Attempt & { unused: string[] }> {
  const first = await attempt(run, read);
  if (!run.otherSplit) return { ...first, unused: [] };
  const second = await attempt(run.otherSplit, read);
  const [taken, left] =
    isForOtherSplit(first) && !isForOtherSplit(second) ? [second, first] : [first, second];
  if (taken.checked && left.checked && taken.checked.fingerprint !== left.checked.fingerprint) {
    const message =
      `${quote(left.used[0])} has the task's ids too, with other predictions, and was ignored. ` +
      'If it is the one to score, remove this file.';
    taken.warnings.push({ code: 'two-splits', file: taken.used[0], message });
  }
  return { ...taken, unused: left.used.filter((name) => !taken.used.includes(name)) };
}

const isForOtherSplit = ({ problems }: Attempt): boolean =>
  problems.some(({ code }) => code === 'wrong-split');

async function attempt(sources: RunSources, read: Reader): Promise<Attempt> {
  const used = [sources.source, ...sources.companions].map(({ name }) => name);
  try {
    const checked = await read(sources);
    return { used, checked, problems: [], warnings: [...checked.warnings] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { used, problems: error.problems, warnings: [] };
  }
}
