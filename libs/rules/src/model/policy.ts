import { keptDigits, type Rounding } from '@holdout/formats';

/** The rows of a test set that a score is computed on. */
export type Basis = 'all' | 'public' | 'private';

/** The two parts of an evaluation's scores: what is shown at once, and what waits for a reveal. */
export type Part = 'open' | 'sealed';

export interface PartPolicy {
  basis: Basis;
  /** Points are rounded to this many decimals, and boards rank by the rounded ones. */
  decimals: number | null;
  /** Whether per-seed scores, breakdowns, slices and findings are shown. */
  isDetailed: boolean;
}

/** The score of fewer examples says too much of each one's label, so only organisers see it. */
export const SMALLEST_SHOWN_SLICE = 30;

export interface Policy extends Partial<Record<Part, PartPolicy>> {
  /** The entry that counts for a team that chose none, unless the definition says. */
  final: 'last' | 'best';
}

/** A feedback policy is one row of this table. Nothing outside it compares a policy's name. */
const POLICIES = {
  full: {
    open: { basis: 'all', decimals: null, isDetailed: true },
    final: 'best',
  },
  rounded: {
    open: { basis: 'all', decimals: 1, isDetailed: false },
    final: 'best',
  },
  sealed: {
    open: { basis: 'public', decimals: 1, isDetailed: false },
    sealed: { basis: 'private', decimals: null, isDetailed: false },
    final: 'best',
  },
  blind: {
    sealed: { basis: 'all', decimals: null, isDetailed: false },
    final: 'last',
  },
} as const satisfies Record<string, Policy>;

export type Feedback = keyof typeof POLICIES;
export const FEEDBACKS = Object.keys(POLICIES) as [Feedback, ...Feedback[]];

/** A phase, as stored or as defined. */
export interface Governed {
  feedback: Feedback;
}

export const policyOf = ({ feedback }: Governed): Policy => POLICIES[feedback];

/** Whether the phase has scores that wait for a reveal. */
export const seals = (phase: Governed): boolean => policyOf(phase).sealed !== undefined;

/** Whether the policy keeps back anything that follows from the labels, if only digits. */
export const guardsLabels = (phase: Governed): boolean => !policyOf(phase).open?.isDetailed;

/** Whether the phase's test set is split into public and private rows. */
export const isSplit = (phase: Governed): boolean => policyOf(phase).open?.basis === 'public';

/** The parts that the phase has, the open one first. */
export const partsOf = (phase: Governed): Part[] =>
  (['open', 'sealed'] as const).filter((part) => policyOf(phase)[part]);

/** The basis of each of `partsOf(phase)`. */
export const basesOf = (phase: Governed): Basis[] =>
  partsOf(phase).flatMap((part) => policyOf(phase)[part]?.basis ?? []);

/** A version of a test set, as far as rounding goes. Without `tasks`, its scores are points. */
export interface Scaled {
  tasks?: readonly { ownUnits?: true }[];
}

/** How the scores of a part are rounded, if they are. */
export function roundingOf(phase: Governed, { tasks = [] }: Scaled, part: Part): Rounding | null {
  const decimals = policyOf(phase)[part]?.decimals ?? null;
  if (decimals === null) return null;
  // A log-loss of 0.234 or an error of 12,340 keeps as many digits as 23.4 or 123.4 points do.
  const hasOwnUnits = tasks.some(({ ownUnits }) => ownUnits);
  return hasOwnUnits ? { decimals, significant: decimals + 2 } : { decimals };
}

/** A score as it may be shown. Boards rank by it too, or their order would undo the rounding. */
export function shown(phase: Governed, version: Scaled, part: Part, score: number): number {
  const rounding = roundingOf(phase, version, part);
  if (rounding === null || Math.abs(score) >= 1e15) return score;
  const { decimals, significant } = rounding;
  if (significant) return Number(score.toPrecision(keptDigits(significant, score))) + 0;
  const scale = 10 ** decimals;
  // Adding 0 turns -0, which would show which way it was rounded, into 0.
  return Math.round(Number((score * scale).toPrecision(12))) / scale + 0;
}
