import { type Report, type SliceColumn, suggest, type WrittenTask } from '../model/index.js';
import type { PresetTask } from './presets/preset.js';

const MOST_COLUMNS = 20;

/** The columns that slice a task. It checks `averageOver` against them. */
export function resolveSlices(
  { columns, averageOver }: WrittenTask,
  base: PresetTask | undefined,
  report: Report,
): SliceColumn[] {
  const slices = columns?.slices?.map((one) => ({ ...one, name: one.name ?? String(one.column) }));
  const names = slices?.map(({ name }) => name) ?? [];
  if (names.length > MOST_COLUMNS || new Set(names).size < names.length) {
    const message = `List at most ${MOST_COLUMNS} columns, each once and under its own name.`;
    report(['columns', 'slices'], 'bad-value', message);
  }
  if (averageOver !== undefined && !names.includes(averageOver)) {
    const advice = suggest(averageOver, names) || ' List the column there too.';
    report(['averageOver'], 'bad-value', `This must be one of \`columns.slices\`.${advice}`);
  }
  if (slices?.some(({ name, any }) => any && name === averageOver)) {
    const message = 'With `any`, this column would count each example twice. Remove `any`.';
    report(['averageOver'], 'bad-value', message);
  }
  return (
    slices ??
    base?.usualSlices?.map((one) => ({ ...one, name: String(one.column), optional: true })) ??
    []
  );
}
