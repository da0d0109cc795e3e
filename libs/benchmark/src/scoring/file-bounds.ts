/** How much a file of predictions may hold. It follows from the public manifest, and so from no label. */
import { bounded, type FileBounds, type Limits } from '@holdout/formats';
import type { TaskManifest } from '../model/index.js';
import { logKindOf } from '../readers/logs/recognise.js';
import { typeOf } from '../task-types/registry.js';
import type { RunFile, RunSources } from './discovery/discovery.js';

/** A spreadsheet may save all its 1,048,576 rows, and a program on Windows may double each line end. */
const SPARE_ROWS = 2_500_000;
/** A log may have a row for each time that an example was asked. */
const TIMES_THE_ROWS = 100;
/** The longest line, in fields of the largest size. */
const LINE_FIELDS = 64;
/** What a file may hold beyond one such field for each row. A few examples may each have many long samples. */
const SPARE_FIELDS = 256;

/** There are none for a program that takes any files, or a type that takes any number of rows. */
export function boundsOf(task: TaskManifest, { fieldBytes }: Limits): FileBounds | undefined {
  const rows = typeOf(task).rowsOfRun?.(task) ?? task.size;
  if (rows === Infinity || (task.program && !task.rows)) return undefined;
  return {
    examples: task.size,
    rows: SPARE_ROWS + TIMES_THE_ROWS * rows,
    lineBytes: LINE_FIELDS * fieldBytes,
    bytes: (SPARE_FIELDS + rows) * fieldBytes,
    // A log holds whole conversations, for any number of attempts.
    mayBeLarger: (start, file) => logKindOf(start, file) !== undefined,
  };
}

/** The run, with files that are refused as soon as they prove too large for the task. */
export function boundedRun(run: RunFile, task: TaskManifest, limits: Limits): RunFile {
  const bounds = boundsOf(task, limits);
  if (!bounds) return run;
  const within = ({ source, companions, ...rest }: RunSources): RunSources => ({
    ...rest,
    source: bounded(source, bounds),
    // Beside the file of its rows, a program takes any others.
    companions: task.program ? companions : companions.map((one) => bounded(one, bounds)),
  });
  return { ...run, ...within(run), otherSplit: run.otherSplit && within(run.otherSplit) };
}
