import type { AuditFiles, AuditKey, Report, WrittenTask } from '../model/index.js';
import { typeOf } from '../task-types/registry.js';

/** Checks and fills in a task's keys for leakage audits. `written` is `entry` over the preset's task. */
export function resolveAudit(written: WrittenTask, entry: WrittenTask, report: Report): AuditFiles {
  const type = typeOf(written);
  const refuse = (...path: string[]): void =>
    report(path, 'unknown-key', `A ${written.type} task does not take this key. Remove it.`);
  const takes = (key: AuditKey): boolean => type.text?.keys.includes(key) ?? false;
  for (const key of ['train', 'validation'] as const) {
    if (entry[key] !== undefined && !type.text) refuse(key);
  }
  for (const key of ['inputs', 'symmetric', 'dateOrder'] as const) {
    if (entry[key] !== undefined && !takes(key)) refuse(key);
  }
  // If the type takes no `columns` at all, that is reported already.
  for (const key of type.keys.includes('columns') ? (['text', 'time'] as const) : []) {
    if (entry.columns?.[key] !== undefined && !takes(key)) refuse('columns', key);
  }

  const { train = [], validation = [], inputs, symmetric = false, dateOrder, gold = [] } = written;
  const { text, time } = written.columns ?? {};
  if (text && (text.length === 0 || new Set(text).size < text.length)) {
    report(['columns', 'text'], 'bad-value', 'List one or more columns, each once.');
  }
  const mayBePair = !text || text.length === 2;
  if (entry.symmetric && takes('symmetric') && !mayBePair) {
    const message =
      'Only a pair can be swapped. Name two columns in `columns.text`, or remove this key.';
    report(['symmetric'], 'bad-value', message);
  }
  if (train.some((path) => gold.includes(path) || path === inputs)) {
    report(['train'], 'bad-value', "This is the test set's own file. Give the training data.");
  }
  // Read as `inputs`, the gold file's labels could end up in an audit's report.
  if (inputs !== undefined && gold.includes(inputs)) {
    const message = 'This is the gold file. Remove this key, and name its text in `columns.text`.';
    report(['inputs'], 'bad-value', message);
  }
  return {
    train,
    validation,
    symmetric: symmetric && mayBePair,
    ...(inputs && { inputs }),
    ...(text && { text }),
    ...(time !== undefined && { time }),
    ...(dateOrder && { dateOrder }),
  };
}
