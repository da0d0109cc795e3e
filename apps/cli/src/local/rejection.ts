import type { Outcome } from '@holdout/benchmark';
import { InputError } from '@holdout/formats';

/** Paths that cannot even be opened are reported as any other rejected submission is. */
export function rejection(
  error: unknown,
): Pick<Outcome, 'status' | 'problems' | 'warnings' | 'files' | 'ignored' | 'result'> {
  if (!(error instanceof InputError)) throw error;
  const { problems } = error;
  return { status: 'rejected', problems, warnings: [], files: [], ignored: [], result: null };
}
