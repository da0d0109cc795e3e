import type { Result } from '@holdout/benchmark';
import type { BoardKind, Part, Phase } from './entities/index.js';

type Feedback = Phase['feedback'];

/** For each feedback policy, the rows behind each part of the scores. It has no other part. */
export const BASES: Record<Feedback, Partial<Record<Part, Result['basis']>>> = {
  full: { open: 'all' },
  sealed: { open: 'public', sealed: 'private' },
  blind: { sealed: 'all' },
};

export const partsOf = (feedback: Feedback): Part[] => Object.keys(BASES[feedback]) as Part[];

export const partOf = (kind: BoardKind): Part => (kind === 'open' ? 'open' : 'sealed');

export function boardKindsOf(feedback: Feedback): BoardKind[] {
  return partsOf(feedback).flatMap((part): BoardKind[] =>
    part === 'open' ? [part] : [part, 'revealed'],
  );
}

/**
 * A score as it may be shown. The public part of a sealed set goes to a tenth of a point, and
 * boards rank by that too, or their order would tell what the rounding hides.
 */
export function shown(feedback: Feedback, part: Part, score: number): number {
  const isRounded = feedback === 'sealed' && part === 'open' && Math.abs(score) < 1e15;
  // Adding 0 turns -0, which would show which way it was rounded, into 0.
  return isRounded ? Math.round(Number((score * 10).toPrecision(12))) / 10 + 0 : score;
}
