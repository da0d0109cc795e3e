import { problemSchema } from '@holdout/benchmark';
import { InputError, quote } from '@holdout/formats';
import { z } from 'zod';
import { plainWords, type Issue } from './plain-words.js';
import { checksSchema } from './schemas.js';

export const problemDocumentSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.string().describe('Stable, for scripts.'),
    detail: z.string().describe('The cause and the fix.'),
    problems: z
      .array(problemSchema)
      .optional()
      .describe('Faults in a file that was sent, or the reasons for a refusal.'),
    fields: z
      .array(
        z.object({
          name: z.string().describe('Its key, with dots between nested ones. Empty for the whole.'),
          message: z.string().describe('It continues the name: "may not be empty".'),
        }),
      )
      .optional()
      .describe('With invalid-request or invalid-fields: the values that the route does not take.'),
    resetsAt: z.iso
      .datetime()
      .nullable()
      .optional()
      .describe('When a spent quota or rate limit comes back; null if it never does.'),
    requestId: z.string().optional().describe("With a 5xx status: finds it in the server's log."),
    checks: checksSchema.optional().describe('From /ready: the state of each dependency.'),
  })
  .meta({ id: 'ProblemDocument' });

export type ProblemDocument = z.infer<typeof problemDocumentSchema>;

/** A refusal that the caller is meant to read. It is sent as an RFC 9457 problem document. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    readonly extensions: Pick<ProblemDocument, 'problems' | 'fields' | 'resetsAt' | 'checks'> = {},
  ) {
    super(detail);
  }
}

export const notFound = (what: string, name: string): ApiError =>
  new ApiError(404, 'not-found', `There is no ${what} ${quote(name)}.`);

/** Runs `read`, and turns what it finds wrong with a file into a refusal with this code. */
export async function explaining<Result>(
  code: string,
  read: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new ApiError(422, code, error.message, { problems: error.problems });
  }
}

export function invalidRequest(issues: readonly Issue[]): ApiError {
  const fields = issues.map((issue) => {
    const keys = issue.path?.map((step) => String(typeof step === 'object' ? step.key : step));
    const name = keys?.join('.') ?? '';
    return { name, message: name ? plainWords(issue) : issue.message };
  });
  const faults = fields.map(({ name, message }) => (name ? `${name}: ${message}` : message));
  return new ApiError(400, 'invalid-request', faults.join('; '), { fields });
}

export function parseOrRefuse<Output>(schema: z.ZodType<Output>, value: unknown): Output {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw invalidRequest(parsed.error.issues);
  return parsed.data;
}
