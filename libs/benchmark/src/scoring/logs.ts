import { type Bundle, InputError, type Problem } from '@holdout/formats';
import type { CheckedRun, PredictionRequest, TaskManifest } from '../model/index.js';
import { kindOfName } from '../readers/column-names.js';
import { load } from '../readers/files.js';
import { HARNESS_RESULTS } from '../readers/logs/file-names.js';
import { ONLY_RESULTS } from '../readers/logs/lm-eval.js';
import { readLog } from '../readers/logs/read-log.js';
import { inspectArchiveOf, logKindOf, logProblem } from '../readers/logs/recognise.js';
import { typeOf } from '../task-types/registry.js';
import type { Discovery } from './discovery/discovery.js';
import { submittedFiles } from './discovery/submitted-files.js';

/** An organiser's program is given any file, and may well read a log. */
const takesAnyFile = (task: TaskManifest): boolean => task.program !== undefined;

/** Reads a run. A type that cannot read logs refuses one, unless the submitter added predictions to its rows. */
export async function readFileOrLog(request: PredictionRequest): Promise<CheckedRun<unknown>> {
  const type = typeOf(request.task);
  if (takesAnyFile(request.task)) return type.readPredictions(request);
  const source = await load(request.source);
  const kind = logKindOf(source.bytes, source.name);
  if (kind && type.fromLog) {
    return type.fromLog(await readLog(kind, { ...request, source }), request);
  }
  const reading = type.readPredictions({ ...request, source });
  if (!kind) return reading;

  const checked = await reading.catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
  });
  const { column } = checked ?? {};
  const isNamed = [request.task.predictions?.label, request.column?.name].includes(column);
  const name = kindOfName(String(column));
  if (checked && column !== undefined && (name === 'prediction' || (isNamed && name !== 'gold'))) {
    return checked;
  }
  throw new InputError(logProblem(kind, source.name));
}

/** Explains what a tool wrote and no task can read, if it was taken for predictions or stands in their place. */
export function refuseUnreadLogs(
  bundles: Bundle[],
  tasks: TaskManifest[],
  found: Discovery,
): Problem[] {
  if (tasks.some(takesAnyFile)) return [];
  const readsLogs = tasks.some((task) => typeOf(task).fromLog !== undefined);
  const files = submittedFiles(bundles);
  const ignored = new Set(found.ignored);
  const hasNothing = found.files.length === 0;

  const unpacked = new Map(
    files.flatMap(({ name, container }) => {
      const archive = inspectArchiveOf(name);
      return archive === undefined ? [] : [[archive, archive.slice(0, -1) || container] as const];
    }),
  );
  const isUsed = (archive: string): boolean =>
    files.some(({ name }) => name.startsWith(archive) && !ignored.has(name));
  const archives = [...unpacked]
    .filter(([one]) => hasNothing || isUsed(one))
    .map(([, name]) => name);
  if (!readsLogs) {
    const packed = files.filter(
      ({ name, extension }) => hasNothing && extension === 'eval' && ignored.has(name),
    );
    return [...archives, ...packed.map(({ name }) => name)].map((name) =>
      logProblem('inspect', name),
    );
  }
  const results = files.find(({ base }) => HARNESS_RESULTS.test(base));
  if (results && hasNothing && !files.some(({ base }) => base.startsWith('samples_'))) {
    return [{ code: 'bad-log', file: results.name, message: ONLY_RESULTS }];
  }
  const message =
    'This is an Inspect log that was unpacked. Send the `.eval` file as Inspect wrote it.';
  return archives.map((file) => ({ code: 'bad-log', ...(file && { file }), message }));
}
