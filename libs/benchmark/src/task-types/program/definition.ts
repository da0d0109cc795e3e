import { isSplit } from '@holdout/rules';
import * as z from 'zod';
import type { MetricFacts, OwnMetrics, Report, TaskType, WrittenTask } from '../../model/index.js';

export const resolveRules: TaskType['resolveRules'] = (entry, _, report) => {
  const { program, rows } = entry;
  if (!program) {
    const message = 'This key is required: give `program: { path: FOLDER }`, with your scorer.';
    report(['program'], 'missing-key', message);
    return undefined;
  }
  const { convention = 'codabench', environment, image, showErrors = false } = program;
  for (const key of convention === 'evalai' ? ['command'] : ['phase', 'split']) {
    if (!(key in program)) continue;
    const message = `A program with \`convention: ${convention}\` does not take this key. Remove it, or change the convention.`;
    report(['program', key], 'unknown-key', message);
  }
  if (!rows) refuseKeysOfRows(entry, report);
  return {
    program: {
      convention,
      ...(environment && { environment }),
      ...(image && { image }),
      showErrors,
    },
    ...(rows && { rows: { id: rows.id } }),
  };
};

function refuseKeysOfRows(entry: WrittenTask, report: Report): void {
  for (const key of ['columns', 'header'].filter((key) => key in entry)) {
    report([key], 'bad-value', 'This key needs `rows`. Add `rows: { id: COLUMN }`, or remove it.');
  }
}

export const checkPolicy: TaskType['checkPolicy'] = (task, phase, report) => {
  if (task.rows || !isSplit(phase)) return;
  const message =
    `\`feedback: ${phase.feedback}\` scores public and private rows apart, and ${task.name} has no ` +
    '`rows`. Give it `rows: { id: COLUMN }`, or use full, rounded or blind.';
  report(['feedback'], 'needs-rows', message);
};

const RANGE = 'This must be [lowest, highest], as the program writes its values.';
const SCALE = 'This must be a number above 0, such as 100 to show a share in points.';
const DECIMALS = 'This must be a whole number from 0 to 9: the decimals to show, after `scale`.';

const metricSchema = z.strictObject(
  {
    direction: z.enum(['higher', 'lower'], {
      error: 'Say which values are better: `direction: higher` or `direction: lower`.',
    }),
    scale: z.coerce.number({ error: SCALE }).positive(SCALE).default(1),
    range: z
      .array(z.coerce.number({ error: RANGE }), { error: RANGE })
      .refine((ends) => ends.length === 2 && ends[0] < ends[1], RANGE)
      .optional(),
    decimals: z
      .union([z.string(), z.number()], DECIMALS)
      .transform(String)
      .pipe(z.string().regex(/^\d$/, DECIMALS))
      .transform(Number)
      .optional(),
  },
  { error: "A program's metric takes only id, direction, name, scale, range and decimals." },
);

/** A program's metrics are the keys that it writes. The definition says what they are like. */
export const ownMetrics: OwnMetrics = {
  advice: 'Name the keys that the program writes, as in { id: f1, direction: higher }.',

  resolve(given, report) {
    const { data, error } = metricSchema.safeParse(given);
    for (const { path, message } of error?.issues ?? []) {
      const isWritten = path.length > 0 && path[0] in given;
      report(isWritten ? [path[0]] : [], 'bad-metric-option', message);
    }
    if (!data) return undefined;
    const { direction, scale, range, decimals } = data;
    return {
      direction,
      scale,
      ...(range && { lowest: range[0], highest: range[1] }),
      ...(decimals !== undefined && { decimals }),
    };
  },

  describe({ id, options }, inputs) {
    const { direction, scale, lowest = -Infinity, highest = Infinity } = options;
    const { digest = '' } = (inputs ?? {}) as { digest?: string };
    const key = /^[\w.+@-]+$/.test(id) ? id : JSON.stringify(id);
    return {
      direction: direction as MetricFacts['direction'],
      scale: Number(scale),
      range: [Number(lowest), Number(highest)],
      signature: `${key}|program:${digest}|scale:${Number(scale)}`,
    };
  },
};
