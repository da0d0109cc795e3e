import {
  importTestSet,
  type Manifest,
  type PhaseDefinition,
  readExamples,
  type TaskDefinition,
} from '@holdout/benchmark';
import {
  type CorpusFile,
  type CorpusSummary,
  counted,
  DEFAULT_LIMITS,
  fileSource,
  InputError,
  type Problem,
  quote,
  quoteSome,
  readCorpus,
  type Source,
} from '@holdout/formats';
import {
  auditTask,
  type CanaryReport,
  type Contamination,
  startScan,
  type TaskExamples,
  type TaskReport,
  withContamination,
} from '@holdout/leakage';
import type { LocalBenchmark } from '../../local/benchmark.js';
import { isFile } from '../../local/is-file.js';
import { CliError, progress } from '../../terminal/output.js';
import { progressBar } from '../../terminal/progress-bar.js';

export type TaskAudit = TaskReport & { contamination?: Contamination };

export interface LocalAudit {
  benchmark: string;
  phase: string;
  tasks: Record<string, TaskAudit>;
  corpus?: CorpusSummary & { canary: CanaryReport };
  warnings: Problem[];
}

interface AuditOptions {
  task?: string[];
  corpus?: CorpusFile[];
  field?: string;
  /** Only the JSON report lists the matches of shared fields. The text gives their count. */
  json?: boolean;
  /** Runs before any task is audited, and throws to refuse the chosen tasks. */
  check?: (tasks: Manifest['tasks']) => void;
}

export async function localAudit(
  { definition, locate }: LocalBenchmark,
  phase: PhaseDefinition,
  options: AuditOptions,
): Promise<LocalAudit> {
  const chosen = chooseTasks(phase, options.task);
  checkFiles(chosen, locate);
  const open = (path: string): Source => fileSource(locate(path), path);
  const { testSet, warnings } = await importTestSet(phase, open, DEFAULT_LIMITS);
  options.check?.(
    testSet.manifest.tasks.filter(({ name }) => options.task?.includes(name) ?? true),
  );
  const audit: LocalAudit = { benchmark: definition.slug, phase: phase.name, tasks: {}, warnings };

  const withText: Pick<TaskExamples, 'name' | 'test'>[] = [];
  for (const task of chosen) {
    progress(`Auditing ${task.name}`);
    const examples = await readExamples(task, testSet, open, DEFAULT_LIMITS);
    audit.tasks[task.name] = await auditTask(examples, { listsSharedFields: !!options.json });
    warnings.push(...examples.warnings);
    if (options.corpus && examples.fieldNames.length > 0) {
      withText.push({ name: task.name, test: examples.test });
    }
  }
  if (!options.corpus) return audit;

  const scan = startScan(withText, definition.canary);
  const bar = progressBar('Scanned');
  const summary = await readCorpus(options.corpus, scan.see, {
    field: options.field,
    // A pipe has no known size, so it gets no progress bar.
    onProgress: (read, total) => total > 0 && bar(read, total),
  });
  const { tasks, canary } = scan.finish();
  withText.forEach(({ name }, at) => {
    audit.tasks[name] = withContamination(audit.tasks[name], tasks[at]);
  });
  warnings.push(...unreadWarning(summary));
  return { ...audit, corpus: { ...summary, canary } };
}

function chooseTasks({ tasks }: PhaseDefinition, wanted?: string[]): TaskDefinition[] {
  const names = tasks.map(({ name }) => name);
  const unknown = wanted?.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const fix = `Give --task any of ${quoteSome(names, names.length)}.`;
    throw new CliError('not-found', `There is no task ${quote(unknown)}. ${fix}`);
  }
  return tasks.filter(({ name }) => wanted?.includes(name) ?? true);
}

function checkFiles(tasks: TaskDefinition[], locate: LocalBenchmark['locate']): void {
  const problems = tasks.flatMap(({ name, audit }) =>
    (['train', 'validation', 'inputs'] as const).flatMap((key) =>
      [audit[key] ?? []]
        .flat()
        .filter((path) => !isFile(locate(path)))
        .map((path) => ({
          code: 'not-found',
          message:
            `There is no file ${locate(path)}, which ${name} has as \`${key}\`. ` +
            'Put it there, correct the definition, or choose other tasks with --task.',
        })),
    ),
  );
  if (problems.length > 0) throw new InputError(problems);
}

function unreadWarning({ unreadableLines, unreadableFiles }: CorpusSummary): Problem[] {
  const parts = [
    unreadableLines > 0 && counted(unreadableLines, 'line'),
    unreadableFiles > 0 && counted(unreadableFiles, 'file'),
  ].filter(Boolean);
  const message = `${parts.join(' and ')} of the corpus could not be read in full, and may hide more examples.`;
  return parts.length > 0 ? [{ code: 'corpus-unread', message }] : [];
}
