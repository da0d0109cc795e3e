import { problemSchema } from '@holdout/benchmark';
import { InputError, quote } from '@holdout/formats';
import { z } from 'zod';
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
    readonly extensions: Pick<ProblemDocument, 'problems' | 'resetsAt' | 'checks'> = {},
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

interface Issue {
  message: string;
  path?: readonly (PropertyKey | { key: PropertyKey })[];
}

export function invalidRequest(issues: readonly Issue[]): ApiError {
  const faults = issues.map(({ path = [], message }) => {
    const keys = path.map((step) => String(typeof step === 'object' ? step.key : step));
    return keys.length > 0 ? `${keys.join('.')}: ${message}` : message;
  });
  return new ApiError(400, 'invalid-request', faults.join('; '));
}

export function parseOrRefuse<Output>(schema: z.ZodType<Output>, value: unknown): Output {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw invalidRequest(parsed.error.issues);
  return parsed.data;
}
