/** A reason not to start that the operator can mend. It is shown without a stack trace. */
export class StartError extends Error {}

/** A connection's failure in a few words. Node reports one for each address of a host. */
export function reasonOf(error: unknown): string {
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
