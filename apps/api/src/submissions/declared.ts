import type { Declared } from '@holdout/backend';
import { z } from 'zod';
import { flag } from '../platform/http/schemas.js';

const POWERS: Record<string, number> = { K: 3, M: 6, B: 9, T: 12 };
const AMOUNT = /^(\d+(?:\.\d+)?)(?:[eE]([+-]?\d{1,2})| ?([kKMBT]))?$/;

const amount = z
  .string()
  .trim()
  .max(40)
  .regex(AMOUNT, 'must be a number such as 110000000, 1.1e8 or 110M (K, M, B or T)')
  .transform((text) => {
    const [, digits, exponent = '0', suffix = ''] = AMOUNT.exec(text) ?? [];
    return Number(`${digits}e${POWERS[suffix.toUpperCase()] ?? exponent}`);
  });

const link = z
  .string()
  .trim()
  .max(500)
  .refine(
    (text) => /^https?:\/\/[^\s@/]+(\/\S*)?$/i.test(text) && URL.canParse(text),
    'must be an http or https address',
  )
  .transform((text) => new URL(text).href);

const dayOrMonth = z
  .string()
  .trim()
  .refine(
    (text) => [text, `${text}-01`].some((day) => z.iso.date().safeParse(day).success),
    'must be a day or a month, such as 2026-03-31 or 2026-03',
  );

const answer = flag.transform((text) => text === 'true');

/** What a team declares, as the text fields of a multipart form. */
export const declaredFields = z
  .object({
    parameters: amount.describe('Such as 110M or 1.1e8.'),
    pretrainingTokens: amount,
    steps: amount,
    flops: amount.describe('Of training.'),
    trainingCutoff: dayOrMonth.describe('Of the latest training data: 2026-03-31 or 2026-03.'),
    paperUrl: link,
    codeUrl: link,
    preprocessingOnTrainOnly: answer.describe('Whether it was fitted on training data alone.'),
    testSetGuidedChoices: answer.describe('Whether the test set guided any choice.'),
  })
  .partial();

const size = z.union([z.number().min(0).max(1e100), amount], {
  error: 'must be a number such as 110000000, 1.1e8 or 110M (K, M, B or T)',
});

/** What a team declares, as keys of a JSON body. Null removes one. */
export const declaredChanges = {
  parameters: size.nullable(),
  pretrainingTokens: size.nullable(),
  steps: size.nullable(),
  flops: size.nullable(),
  trainingCutoff: dayOrMonth.nullable(),
  paperUrl: link.nullable(),
  codeUrl: link.nullable(),
  preprocessingOnTrainOnly: z.boolean().nullable(),
  testSetGuidedChoices: z.boolean().nullable(),
};

export const answersSchema = z
  .record(z.string(), z.string())
  .optional()
  .describe(
    "Its answers to the organiser's fields, by name. The public gets those that are on the board, and no free text of an anonymous entry.",
  );

export const declaredSchema = z
  .object({
    parameters: z.number(),
    pretrainingTokens: z.number(),
    steps: z.number(),
    flops: z.number(),
    trainingCutoff: z.string(),
    paperUrl: z.string(),
    codeUrl: z.string(),
    preprocessingOnTrainOnly: z.boolean(),
    testSetGuidedChoices: z.boolean(),
  })
  .partial()
  .meta({
    id: 'Declared',
    description: 'What the team says of its entry. Nothing checks it.',
  }) satisfies z.ZodType<Declared>;
