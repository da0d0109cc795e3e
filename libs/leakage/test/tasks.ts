import { auditTask, type AuditOptions, type Example, type TaskExamples } from '../src/index.js';
import { normalise } from '../src/normalise.js';

export type Given = string | string[] | Partial<Example>;
type Splits = { test: Given[]; train?: Given[]; validation?: Given[] };

const examples = (rows: Given[]): Example[] =>
  rows.map((row, at) => ({
    id: String(at),
    fields: [],
    ...(typeof row === 'string' || Array.isArray(row) ? { fields: [row].flat() } : row),
  }));

const split = (file: string, rows?: Given[]) =>
  rows && {
    file,
    forEach: (visit: (example: Example) => void) => Promise.resolve(examples(rows).forEach(visit)),
  };

/** Audits rows whose ids are their positions. */
export function audit(
  { test, train, validation, ...rest }: Splits & Partial<Omit<TaskExamples, keyof Splits>>,
  options?: AuditOptions,
) {
  const rows = examples(test);
  const task: TaskExamples = {
    name: 'task',
    fieldNames: rows[0].fields.map((_, at) => `field${at}`),
    symmetric: false,
    textIsGold: false,
    labelKind: 'class',
    metrics: ['accuracy'],
    test: rows,
    train: split('train.tsv', train),
    validation: split('dev.tsv', validation),
    ...rest,
  };
  return auditTask(task, options);
}

/** The 5-grams as plain strings, for comparisons by brute force. */
export function gramsOf(text: string) {
  const characters = [...normalise(text)];
  return new Set(characters.slice(4).map((_, at) => characters.slice(at, at + 5).join('')));
}

export function jaccard(a: string, b: string) {
  if (normalise(a) === normalise(b)) return 1;
  const [first, second] = [gramsOf(a), gramsOf(b)];
  const shared = [...first].filter((gram) => second.has(gram)).length;
  return shared && shared / (first.size + second.size - shared);
}
