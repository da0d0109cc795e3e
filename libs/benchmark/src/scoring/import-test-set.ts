import { InputError, type Limits, openUploads, type Problem, type Source } from '@holdout/formats';
import { basesOf } from '@holdout/rules';
import type { PhaseDefinition, ProgramLog, ProgramOptions } from '../model/index.js';
import { readTestSet } from '../test-set/read-test-set.js';
import type { SplitOptions } from '../test-set/split.js';
import type { TestSet } from '../test-set/test-set.js';
import { checkNamedFiles } from './check-named-files.js';
import { scoreBasis } from './score-basis.js';
import { validateSubmission } from './validate.js';

/**
 * Reads a phase's gold files and programs. Throws an `InputError` with the problems of them all. With
 * a `runner`, it then tries each program on its sample, and may throw a `SampleError`.
 */
export async function importTestSet(
  phase: PhaseDefinition,
  open: (path: string) => Source,
  limits: Limits,
  options: SplitOptions & ProgramOptions = {},
): Promise<{ testSet: TestSet; warnings: Problem[]; programLogs: ProgramLog[] }> {
  const { testSet, warnings } = await readTestSet(phase, open, limits, options);
  checkNamedFiles(testSet.manifest);
  const tried = await trySamples(phase, testSet, open, limits, options);
  return { testSet, warnings: [...warnings, ...tried.warnings], programLogs: tried.programLogs };
}

/** A program failed on its `program.sample`. The logs may quote the labels; the problems do not. */
export class SampleError extends InputError {
  readonly #programLogs: ProgramLog[];

  constructor(problems: Problem[], programLogs: ProgramLog[]) {
    super(problems);
    this.#programLogs = programLogs;
  }

  /** A getter, so that logging the error does not show them. */
  get programLogs(): ProgramLog[] {
    return this.#programLogs;
  }
}

/** Findings that are about the program, and so would recur with any submission. */
const ABOUT_THE_PROGRAM = ['no-interval', 'examples-unused'];

/** Scores each task's `program.sample` as one run of a submission would be. Without a runner it does nothing. */
async function trySamples(
  phase: PhaseDefinition,
  testSet: TestSet,
  open: (path: string) => Source,
  limits: Limits,
  { runner, programMilliseconds }: ProgramOptions,
): Promise<{ warnings: Problem[]; programLogs: ProgramLog[] }> {
  const programs = { runner, programMilliseconds, logs: [], spentMilliseconds: 0 };
  const warnings: Problem[] = [];
  for (const [at, task] of testSet.manifest.tasks.entries()) {
    const file = phase.tasks[at].gold.program?.sample;
    if (file === undefined || !runner) continue;
    const fail = (problems: Problem[]): never => {
      const message = `${task.name}: \`program.sample\` could not be scored. Mend the program or the sample.`;
      throw new SampleError([{ code: 'sample-failed', file, message }, ...problems], programs.logs);
    };

    const bundles = await openUploads([open(file)], limits);
    const manifest = { seeds: 1, tasks: [{ ...task, optional: false }] };
    const track = { name: task.name, tasks: [task.name] };
    const { runs, problems } = await validateSubmission(manifest, track, bundles, limits);
    if (problems.length > 0) fail(problems);
    for (const basis of basesOf(phase).filter((one) => testSet.hasBasis(task, one))) {
      const scored = await scoreBasis(testSet, [task], runs, basis, {}, programs);
      if ('problems' in scored) return fail(scored.problems);
      const isNew = ({ code, message }: Problem): boolean =>
        ABOUT_THE_PROGRAM.includes(code) && !warnings.some((known) => known.message === message);
      warnings.push(...scored.findings.filter(isNew).map((finding) => ({ ...finding, file })));
    }
  }
  return { warnings, programLogs: programs.logs };
}
