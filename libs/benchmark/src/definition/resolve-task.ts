import {
  type GoldFiles,
  type Report,
  suggest,
  type TaskDefinition,
  type TaskType,
  type WrittenTask,
} from '../model/index.js';
import { TASK_TYPES } from '../task-types/registry.js';
import type { PresetTask } from './presets/preset.js';
import { resolveAudit } from './resolve-audit.js';
import { resolveFormat } from './resolve-format.js';
import { resolveMetrics } from './resolve-metrics.js';
import { resolveSlices } from './resolve-slices.js';

/** Merges an entry of `tasks` over the preset's task of that name. `report` takes paths within it. */
export function resolveTask(
  entry: WrittenTask,
  base: PresetTask | undefined,
  report: Report,
): TaskDefinition | undefined {
  const written = {
    ...base,
    ...(base && remainingReport(base, entry)),
    ...entry,
    ...(base?.columns && { columns: { ...base.columns, ...entry.columns } }),
  };
  const typeName = written.type ?? '';
  const type = TASK_TYPES.get(typeName);
  if (!type) {
    reportType(written.type, report);
    return undefined;
  }
  if (base && typeName !== base.type) {
    report(['type'], 'bad-value', `The preset's ${base.name} is ${base.type}. Remove this key.`);
    return undefined;
  }

  const foreignKeys = [...TASK_TYPES.values()].flatMap(({ keys }) => keys);
  for (const key of new Set(foreignKeys)) {
    if (key === 'columns' && hasOnlySlices(entry)) continue;
    if (key in entry && !type.keys.includes(key)) {
      const hasSplit = key === 'columns' && entry.columns?.split !== undefined;
      const advice = ' With no `columns.split`, a sealed phase splits it by a hash.';
      const message =
        key === 'columns'
          ? `A ${typeName} task does not take this key, but for \`columns.slices\`. Remove the rest.`
          : `A ${typeName} task does not take this key. Remove it.`;
      report([key], 'unknown-key', hasSplit ? message + advice : message);
    }
  }

  const { gold: paths = [], weight = 1, optional = false } = written;
  const { goldFiles = 1 } = type;
  if (paths.length === 0) {
    report(['gold'], 'missing-key', 'This key is required: give the path of the gold file.');
  } else if (paths.length > goldFiles) {
    const most = goldFiles === 1 ? 'one gold file' : `at most ${goldFiles} gold files`;
    report(['gold'], 'bad-value', `A ${typeName} task has ${most}.`);
  }
  if (optional && weight > 0) {
    const message =
      'An optional task cannot count in the average. Set `weight: 0` or `optional: false`.';
    report(['optional' in entry ? 'optional' : 'weight'], 'bad-value', message);
  }

  const options = resolveOptions(type, { ...base?.options, ...entry.options }, report);
  const rules = type.resolveRules ? type.resolveRules(entry, base, report) : {};
  if (!rules) return undefined;
  const { text: _text, time: _time, slices: _slices, ...columns } = written.columns ?? {};
  const slices = resolveSlices(written, base, report);
  return {
    name: written.name,
    type: typeName,
    metrics: resolveMetrics({ ...written, options }, rules, report),
    weight,
    ...(written.countsAs !== undefined && { countsAs: written.countsAs }),
    optional,
    aliases: base?.aliases ?? [],
    files: written.files ?? [],
    ...resolveFormat(written, type, report),
    ...(written.nested !== undefined && { nested: written.nested }),
    ...rules,
    ...(written.averageOver !== undefined && { averageOver: written.averageOver }),
    ...(options && Object.keys(options).length > 0 && { options }),
    ...(base?.knownSizes && { knownSizes: base.knownSizes }),
    gold: {
      paths,
      columns,
      ...(slices.length > 0 && { slices }),
      ...(written.header !== undefined && { header: written.header }),
      ignoreLabels: written.ignoreLabels ?? [],
      ...(base?.layout && { layout: base.layout }),
      ...programFiles(written),
    },
    audit: resolveAudit(written, entry, report),
  };
}

/** Every type takes `columns.slices`, even if it takes no other `columns`. */
const hasOnlySlices = ({ columns = {} }: WrittenTask): boolean =>
  Object.keys(columns).join() === 'slices';

function programFiles({ program, rows }: WrittenTask): Pick<GoldFiles, 'program' | 'rowsFile'> {
  if (!program) return {};
  const { convention: _c, environment: _e, image: _i, showErrors: _s, ...files } = program;
  return { program: files, ...(rows?.file && { rowsFile: rows.file }) };
}

/** Drops from the preset's `report` the metrics that the entry lists under `metrics`. */
function remainingReport(base: WrittenTask, entry: WrittenTask): Pick<WrittenTask, 'report'> {
  const scored = (entry.metrics ?? []).map(({ id, name = id }) => name);
  return { report: base.report?.filter(({ id, name = id }) => !scored.includes(name)) };
}

function resolveOptions(
  { options: schema }: TaskType,
  given: Record<string, unknown>,
  report: Report,
): Record<string, unknown> | undefined {
  const known = Object.keys(schema?.shape ?? {});
  for (const key of Object.keys(given).filter((key) => !known.includes(key))) {
    const advice = known.length > 0 ? `has ${known.join(', ')}` : 'has none';
    report(['options', key], 'unknown-key', `Unknown option. This type of task ${advice}.`);
  }
  const parsed = schema?.safeParse(given);
  for (const { path, message } of parsed?.error?.issues ?? []) {
    report(['options', ...path], 'bad-value', message);
  }
  return parsed?.data;
}

function reportType(type: string | undefined, report: Report): void {
  const names = [...TASK_TYPES.keys()];
  const choices = `Use one of ${names.join(', ')}.`;
  if (type === undefined) {
    report(['type'], 'missing-key', `This key is required. ${choices}`);
  } else {
    report(['type'], 'bad-value', `Unknown task type.${suggest(type, names)} ${choices}`);
  }
}
