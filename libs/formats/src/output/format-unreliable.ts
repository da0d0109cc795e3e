import { hasInterval } from './format-score.js';

export interface MarkedScore {
  interval: readonly number[] | null;
  intervalUnreliable?: { reason: string; message: string };
}

/** Why a score's interval is unreliable. Where there is no interval, there is nothing to mark. */
export function unreliability(score?: MarkedScore | null): MarkedScore['intervalUnreliable'] {
  const interval = score?.interval;
  return interval && hasInterval({ interval }) ? score.intervalUnreliable : undefined;
}

/** Each reason among these scores, once. */
export const unreliableReasons = (scores: (MarkedScore | null | undefined)[]): string[] => [
  ...new Set(scores.flatMap((score) => unreliability(score)?.message ?? [])),
];
