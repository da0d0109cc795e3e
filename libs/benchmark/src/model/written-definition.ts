import { parseNumber } from '@holdout/formats';
import { FEEDBACKS, FIELD_TYPES, RECURRENCES } from '@holdout/rules';
import * as z from 'zod';
import { MOST_PAGES } from './definition.js';
import { CONVENTIONS } from './program.js';
import { suggest } from './suggest.js';

const REQUIRED = 'This key is required';

const expected =
  (what: string) =>
  ({ input }: { input?: unknown }): string =>
    input === undefined ? `${REQUIRED}: give ${what}.` : `This must be ${what}.`;

function text(longest: number): z.ZodType<string> {
  return z.preprocess(
    (value) => (typeof value === 'number' || typeof value === 'boolean' ? String(value) : value),
    z
      .string({ error: expected('text') })
      .trim()
      .min(1, 'This must not be empty.')
      .max(longest, `This may have ${longest} characters at most.`)
      .regex(
        /^[^\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]*$/u,
        'This must be one line, with no control characters.',
      ),
  );
}

function number(what: string, fits: (value: number) => boolean): z.ZodType<number> {
  const error = expected(what);
  return z.preprocess(
    (value) => (typeof value === 'string' ? parseNumber(value) : value),
    z.number({ error }).refine(fits, { error }),
  );
}

const flag = z.preprocess(
  (value) =>
    typeof value === 'string' && /^(true|false|yes|no)$/i.test(value)
      ? /^[ty]/i.test(value)
      : value,
  z.boolean({ error: expected('true or false') }),
);

/** One item may stand for a list of one. */
function list<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.preprocess(
    (value) => (value === null ? [] : Array.isArray(value) ? (value as unknown[]) : [value]),
    z.array(item),
  );
}

/** A map that refuses unknown keys. */
function keys<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const known = Object.keys(shape);
  // Finding a suggestion is slow, so only the first 50 unknown keys get one.
  const explain = (key: string, at: number): string =>
    `Unknown key.${(at < 50 && suggest(key, known)) || ` Use ${known.join(', ')}.`}`;
  const notAMap = expected(`a map with keys such as ${known.slice(0, 3).join(', ')}`);
  return z.strictObject(shape, {
    // All of a map's unknown keys come as one issue, so its message has a line for each.
    error: (issue) =>
      issue.code === 'unrecognized_keys' ? issue.keys.map(explain).join('\n') : notAMap(issue),
  });
}

const name = text(64).refine((value) => /^[\p{L}\p{N}][^/\\]*$|^$/u.test(value), {
  error: 'A name starts with a letter or digit, and has no slash.',
});
const label = text(200);
const count = number('a whole number from 1', (n) => Number.isInteger(n) && n >= 1 && n < 2 ** 31);
const column = z.union([z.int().min(0), z.string().pipe(text(200) as z.ZodType<string, string>)], {
  error: expected("a column's name, or its position from 0"),
});
const bound = number('a number', Number.isFinite);

const choice = <const Values extends readonly [string, ...string[]]>(
  ...values: Values
): z.ZodType<Values[number]> => z.enum(values, { error: expected(`one of ${values.join(', ')}`) });

export const isUrlName = (value: string): boolean => /^[a-z0-9][\w.-]*$|^$/i.test(value);
const urlName = text(64).refine(isUrlName, {
  error: 'This name goes into URLs: use letters from a to z, digits and hyphens, such as test-2.',
});

const notAnInstant = expected(
  'a date that exists, with a time and a zone, such as 2027-03-15T23:59:59Z for UTC or ' +
    '2027-03-15T23:59:59-12:00 for Anywhere on Earth',
);
const instant = z
  .string({ error: notAnInstant })
  .transform((value) =>
    value
      .trim()
      .toUpperCase()
      .replace(
        /^(.{10})[T ](\d\d:\d\d)(:[\d.]+)? ?/,
        (_, date, time, seconds = ':00') => `${date}T${time}${seconds}`,
      ),
  )
  .pipe(z.iso.datetime({ offset: true, error: notAnInstant }))
  .transform((value) => new Date(value).toISOString())
  .nullable();

const markdown = z
  .string({ error: expected('text in Markdown') })
  .max(100_000, 'This may have 100,000 characters at most.')
  .refine(
    (value) => !/[\0\p{Cs}]/u.test(value),
    'This has a NUL or a broken character. Remove it.',
  );

const metric = z.preprocess(
  (value) => (typeof value === 'string' ? { id: value } : value),
  z.looseObject(
    { id: text(64), name: name.optional() },
    { error: expected("a metric's id, or a map with `id` and its options") },
  ),
);

const sliceColumn = z.preprocess(
  (value) => (typeof value === 'object' ? value : { column: value }),
  keys({
    column,
    name: text(200).optional(),
    separator: z
      .string({ error: expected("text in quotes, such as ';'") })
      .regex(/^[^\0\p{Cs}]{1,10}$/u, 'A separator has 1 to 10 characters.')
      .optional(),
    any: flag.optional(),
  }),
);

/** In an entry of `tasks` that has `each`, this stands for each of its values. */
export const EACH = '{each}';
const MAX_EACH = 250;
const each = list(text(64))
  .refine((values) => values.length > 0 && values.length <= MAX_EACH, {
    error: `List from 1 to ${MAX_EACH} values, such as [amh, eng].`,
    abort: true,
  })
  .superRefine((values, context) => {
    const at = values.findIndex((value, place) => values.indexOf(value) < place);
    const message = 'This value is listed twice. Remove one.';
    if (at >= 0) context.addIssue({ code: 'custom', path: [at], message });
  });

/** As `tracks`, this makes a track of each task. */
export const PER_TASK = 'per-task';
const trackList = list(keys({ name: urlName, tasks: list(name).optional() }));
// A union would hide the problems within the list behind one of its own.
const tracks = z.unknown().transform((value, context) => {
  if (value === PER_TASK) return PER_TASK;
  if (typeof value === 'string') {
    context.addIssue(`This must be ${PER_TASK}, or a list of maps with name and tasks.`);
    return z.NEVER;
  }
  const { data, error } = trackList.safeParse(value);
  for (const issue of error?.issues ?? []) context.addIssue({ ...issue });
  return data ?? z.NEVER;
});

const taskSchema = keys({
  name,
  // It is written out before the shape is checked, and is here for messages that list the keys.
  each: each.optional(),
  preset: text(64).optional(),
  type: text(64).optional(),
  gold: list(text(1000)).optional(),
  metrics: list(metric).optional(),
  report: list(metric).optional(),
  labels: list(label).optional(),
  labelAliases: z
    .record(label as z.ZodType<string, string>, label, {
      error: expected('a map of spelling to label'),
    })
    .optional(),
  ignoreLabels: list(label).optional(),
  positive: label.optional(),
  range: z.tuple([bound, bound], { error: expected('[lowest, highest]') }).optional(),
  weight: number('a number from 0 to 1,000,000', (n) => n >= 0 && n <= 1e6).optional(),
  countsAs: name.optional(),
  optional: flag.optional(),
  files: list(text(200)).optional(),
  predictions: keys({
    id: column.optional(),
    label: column.optional(),
    header: flag.optional(),
    document: column.optional(),
    tokens: column.optional(),
    word1: column.optional(),
    word2: column.optional(),
  }).optional(),
  columns: keys({
    id: column.optional(),
    label: column.optional(),
    document: column.optional(),
    cluster: column.optional(),
    group: column.optional(),
    split: column.optional(),
    slices: list(sliceColumn).optional(),
    text: list(column).optional(),
    time: column.optional(),
  }).optional(),
  nested: text(200)
    .refine((path) => /^[^.]+(\.[^.]+){0,7}$|^$/.test(path), {
      error: 'Give up to 8 keys with dots between them, such as passage.questions.answers.',
    })
    .optional(),
  averageOver: text(200).optional(),
  header: flag.optional(),
  program: z
    .preprocess(
      (value) => (typeof value === 'string' ? { path: value } : value),
      keys({
        path: text(1000),
        command: text(2000).optional(),
        convention: choice(...CONVENTIONS).optional(),
        environment: text(64).optional(),
        image: text(300).optional(),
        sample: text(1000).optional(),
        showErrors: flag.optional(),
        phase: text(200).optional(),
        split: text(200).optional(),
      }),
    )
    .optional(),
  rows: keys({ id: column, file: text(1000).optional() }).optional(),
  options: z.record(z.string(), z.unknown(), { error: expected('a map') }).optional(),
  train: list(text(1000)).optional(),
  validation: list(text(1000)).optional(),
  inputs: text(1000).optional(),
  symmetric: flag.optional(),
  dateOrder: choice('day-first', 'month-first').optional(),
});

/** The keys that every phase inherits from the top level, and may override. */
const inherited = {
  feedback: choice(...FEEDBACKS).optional(),
  seeds: count.optional(),
  ceiling: bound.optional(),
  quota: z
    .preprocess(
      (value) => (value === 'none' ? {} : value),
      keys({ perDay: count.optional(), perMonth: count.optional(), total: count.optional() }),
    )
    .optional(),
  opens: instant.optional(),
  closes: instant.optional(),
  final: choice('last', 'best').optional(),
  reveal: keys({
    at: instant.optional(),
    every: choice(...RECURRENCES).optional(),
    entries: choice('final', 'all').optional(),
  }).optional(),
  leaveOut: text(1000).nullish(),
  inputsPublished: z.iso.date({ error: expected('a day, such as 2027-03-01') }).optional(),
  preset: text(64).optional(),
  tasks: list(taskSchema).optional(),
};

const phaseSchema = keys({ name: urlName, ...inherited });

const fieldSchema = keys({
  name: text(64).refine((value) => /^[a-z][\w-]*$|^$/i.test(value), {
    error:
      'This name goes into commands: start with a letter from a to z, and go on with letters, ' +
      'digits and hyphens, such as external-data. Put the wording in `title`.',
  }),
  title: text(200).optional(),
  question: text(200).optional(),
  type: z
    .preprocess(
      (value) =>
        typeof value === 'string' && /^(yes[/_ ]?no|bool(ean)?)$/i.test(value) ? 'yes-no' : value,
      choice(...FIELD_TYPES),
    )
    .optional(),
  choices: list(text(100)).optional(),
  required: flag.optional(),
  onBoard: flag.optional(),
});

const pageSchema = z.preprocess(
  (value) => (typeof value === 'string' ? { file: value } : value),
  keys({
    file: text(1000).refine((path) => /\.(md|markdown)$|^$/i.test(path), {
      error: 'A page is a Markdown file, whose name ends in .md. Other files go in `downloads`.',
    }),
    title: text(40).optional(),
    name: urlName.optional(),
  }),
);

const definitionSchema = keys({
  slug: text(64).refine((value) => /^[a-z0-9][a-z0-9._-]*$|^$/.test(value), {
    error: 'A slug has lower-case letters, digits and hyphens, such as my-glue.',
  }),
  title: text(200),
  ...inherited,
  description: markdown.nullish(),
  status: choice('draft', 'published', 'archived').optional(),
  visibility: choice('public', 'invitation').optional(),
  canary: text(200)
    .refine((value) => value.length >= 20, {
      error: 'A canary needs 20 characters or more, or it would occur by chance.',
    })
    .optional(),
  downloads: list(text(1000)).optional(),
  pages: list(pageSchema)
    .refine((pages) => pages.length <= MOST_PAGES, {
      error: `A benchmark may have ${MOST_PAGES} pages at most. Join some.`,
    })
    .optional(),
  fields: list(fieldSchema).optional(),
  tracks: tracks.optional(),
  phases: list(phaseSchema).optional(),
});

/** A task as `benchmark.yaml` writes it. */
export type WrittenTask = z.output<typeof taskSchema>;
export type WrittenPhase = z.output<typeof phaseSchema>;
export type WrittenDefinition = z.output<typeof definitionSchema>;

/** The definition, if each key is known and has a value of the right kind. */
export const checkShape = (value: unknown, report: Report): WrittenDefinition | undefined =>
  check(definitionSchema, value, report);

export const checkEach = (value: unknown, report: Report): string[] | undefined =>
  check(each, value, report);

function check<Value>(schema: z.ZodType<Value>, value: unknown, report: Report): Value | undefined {
  const { data, error } = schema.safeParse(value);
  for (const issue of error?.issues ?? []) {
    if (issue.code === 'unrecognized_keys') {
      issue.message.split('\n').forEach((message, at) => {
        report([...issue.path, issue.keys[at]], 'unknown-key', message);
      });
    } else {
      const code = issue.message.startsWith(REQUIRED) ? 'missing-key' : 'bad-value';
      report(issue.path, code, issue.message);
    }
  }
  return data;
}

export type KeyPath = readonly PropertyKey[];

/** Notes a problem at a key of the definition. */
export type Report = (path: KeyPath, code: string, message: string) => void;
