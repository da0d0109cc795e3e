import type { Delivery } from '@holdout/backend';

/** What one attempt at a delivery came to. */
export type Attempt =
  { outcome: 'delivered'; responseCode?: number } | { outcome: 'skipped' } | Failure;

export interface Failure {
  outcome: 'failed';
  /** A code of ours or of a library. Never the receiver's words. */
  error: string;
  responseCode?: number;
  /** No later attempt could go better. */
  isFinal?: boolean;
  /** The pause that the receiver asked for. */
  retryAfterSeconds?: number;
}

/** Makes one attempt, and ends it early when `signal` aborts. */
export type Sender = (delivery: Delivery, signal: AbortSignal) => Promise<Attempt>;

const RETRY_MS = 3 * 86_400_000;
const LONGEST_PAUSE_SECONDS = 900;
const LONGEST_ASKED_PAUSE_SECONDS = 3600;

/** The seconds until the next attempt, or null to give up. `random` is from 0 to 1. */
export function pauseAfter(
  { isFinal, retryAfterSeconds = 0 }: Failure,
  { attempts, queuedAt }: Pick<Delivery, 'attempts' | 'queuedAt'>,
  now: Date,
  random: number,
): number | null {
  if (isFinal || now.getTime() - queuedAt.getTime() >= RETRY_MS) return null;
  // Up to a tenth shorter, so that messages that failed together do not all come back together.
  const pause = Math.min(2 ** attempts, LONGEST_PAUSE_SECONDS) * (1 - random / 10);
  return Math.max(pause, Math.min(retryAfterSeconds, LONGEST_ASKED_PAUSE_SECONDS));
}
