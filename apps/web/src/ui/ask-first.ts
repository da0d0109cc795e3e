import { ApiProblem } from '@holdout/client';
import type { Problem } from './problems.js';

/** A request passes this as its `header`, so that the server warns before it acts. */
export type AskFirst = Record<'Holdout-Ask-First', 'true' | 'false'>;

/** The warnings that the server wants confirmed, if that is why it did not act. */
export const warningsToConfirm = (error: unknown): Problem[] | undefined =>
  error instanceof ApiProblem && error.document.code === 'confirmation-required'
    ? error.document.problems
    : undefined;

/**
 * Takes an action if the user has accepted all its warnings, and otherwise throws them. It asks
 * the server again after a confirmation, since the warnings may have changed while they were read.
 */
export async function askFirst<Result>(
  send: (header: AskFirst) => Promise<Result>,
  accepted: Problem[] = [],
): Promise<Result> {
  try {
    return await send({ 'Holdout-Ask-First': 'true' });
  } catch (error) {
    const isAccepted = warningsToConfirm(error)?.every(({ message }) =>
      accepted.some((seen) => seen.message === message),
    );
    if (!isAccepted) throw error;
    return send({ 'Holdout-Ask-First': 'false' });
  }
}
