import { createHash } from 'node:crypto';

/** The same seed gives the same canary, so an offline scan looks for the one that the site shows. */
export function canaryOf(seed: string): string {
  const digits = createHash('sha256').update(`canary ${seed}`).digest('hex').slice(0, 32);
  return `holdout-canary-${digits}`;
}
