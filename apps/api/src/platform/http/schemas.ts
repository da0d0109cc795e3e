import { z } from 'zod';

/** One line of a user's text. */
export const oneLine = (longest: number): z.ZodString =>
  z
    .string('is required')
    .trim()
    .min(1, 'may not be empty')
    .max(longest, `may have at most ${longest} characters`)
    .regex(
      /^[^\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]*$/u,
      'may not hold control characters',
    )
    // JSON Schema's patterns have no Unicode properties.
    .meta({ pattern: undefined });

/** A name that people will read on a board or in a terminal. */
export const displayName = oneLine(100);

export const flag = z.enum(['true', 'false'], 'must be true or false');

export const pageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  offset: z.coerce.number().int().min(0).max(1e9).default(0),
});
export type PageQuery = z.infer<typeof pageQuery>;

export const waitQuery = z.object({
  wait: z.coerce
    .number()
    .min(0)
    .default(0)
    .describe('Seconds to hold the reply until a final status, of which at most 600 count.'),
});
export type WaitQuery = z.infer<typeof waitQuery>;

export const boardQuery = z.object({
  phase: z.string().optional().describe('Where there are several.'),
  track: z.string().optional().describe('Where there are several.'),
});
export type BoardQuery = z.infer<typeof boardQuery>;

export const phaseQuery = boardQuery.pick({ phase: true });
export type PhaseQuery = z.infer<typeof phaseQuery>;

/** The logs show a person's name with the first 8 digits of their id, which a search then finds. */
export const isStartOfId = (text: string): boolean => /^[\da-f]{8}[\da-f-]*$/i.test(text);

export const isUuid = (text: string): boolean => z.guid().safeParse(text).success;

export const emailAddress = z
  .string('is required')
  .trim()
  .toLowerCase()
  .max(254)
  .regex(z.regexes.html5Email, 'must be an e-mail address');

/** The reply of a route that has nothing to return. */
export const noticeSchema = z.object({ detail: z.string() }).meta({ id: 'Notice' });
export type Notice = z.infer<typeof noticeSchema>;

export const personSchema = z
  .object({
    id: z.uuid(),
    name: z.string(),
    email: z
      .string()
      .optional()
      .describe(
        "In a benchmark's lists of people, and in no log. An organiser gets those of participants only.",
      ),
  })
  .meta({ id: 'Person' });
export type Person = z.infer<typeof personSchema>;

/** Without the address. `addressBook` adds it for those who may see it. */
export const person = ({ id, name }: Person): Person => ({ id, name });

/** Several lines of a user's text. */
export const longText = (longest: number): z.ZodString =>
  z
    .string()
    .trim()
    .max(longest)
    .refine((text) => !/[\0\p{Cs}]/u.test(text), 'must be plain text');

/** What a list is searched for. An empty text matches everything. */
export const searchText = (where: string): z.ZodOptional<z.ZodString> =>
  longText(200).optional().describe(`Part of ${where}, whatever its case and accents.`);

export const instant = z.iso
  .datetime({ offset: true, error: 'must be a time with its zone, such as 2027-03-15T23:59:59Z' })
  .transform((text) => new Date(text));

export const teamSchema = z.object({ id: z.uuid(), name: z.string() }).meta({ id: 'Team' });

export const versionParam = z.coerce.number('version: must be a number').int().min(1).max(1e9);

const state = z.enum(['ok', 'down']);

export const checksSchema = z.object({
  database: state,
  queue: state,
  blobs: state,
  worker: z
    .enum(['ok', 'down', 'unknown'])
    .describe('Down if none is alive, or none takes jobs. Unknown while the database is down.'),
});
export type Checks = z.infer<typeof checksSchema>;

export const warningsSchema = z
  .array(z.object({ code: z.string(), message: z.string() }))
  .optional()
  .describe('What the action also did, or did not do. Absent if there is nothing to tell.');
