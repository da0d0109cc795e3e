import type { Rounding } from '@holdout/formats';
import {
  partsOf,
  policyOf,
  roundingOf,
  type Scaled,
  shown,
  SMALLEST_SHOWN_SLICE,
  type Basis,
  type Governed,
  type Part,
  type PartPolicy,
} from '../model/policy.js';
import type { EntryState, PhaseState, VersionState } from '../model/state.js';

// Which entries stand on which board, and which of their scores a reader gets.

/** A board ranks by the open scores, by the sealed ones, or by those of them that were revealed. */
export type BoardKind = Part | 'revealed';

export const partOf = (kind: BoardKind): Part => (kind === 'open' ? 'open' : 'sealed');

export const boardKindsOf = (phase: Governed): BoardKind[] =>
  partsOf(phase).flatMap((part): BoardKind[] => (part === 'open' ? [part] : [part, 'revealed']));

export const isListed = ({
  isPublic,
  withdrawnAt,
  disqualifiedFor,
}: Pick<EntryState, 'isPublic' | 'withdrawnAt' | 'disqualifiedFor'>): boolean =>
  isPublic && withdrawnAt === null && disqualifiedFor === null;

export const isAnonymous = (
  { anonymousUntil }: Pick<EntryState, 'anonymousUntil'>,
  now: Date,
): boolean => anonymousUntil !== null && anonymousUntil > now;

/** Whether it arrived after the closed phase was revealed. A late entry is on no board. */
export const isLate = (
  { settledAt }: Pick<PhaseState, 'settledAt'>,
  { receivedAt, isBaseline }: Pick<EntryState, 'receivedAt' | 'isBaseline'>,
): boolean => settledAt !== null && receivedAt > settledAt && !isBaseline;

export type RankedEntry = Pick<
  EntryState,
  'id' | 'teamId' | 'isBaseline' | 'receivedAt' | 'ranksApart' | 'revealedIn' | 'revealedAsFinal'
>;

/** Whether a listed and scored entry is among all the entries of a board. */
export const standsOn = (
  kind: BoardKind,
  phase: Pick<PhaseState, 'settledAt'>,
  entry: RankedEntry,
): boolean => !isLate(phase, entry) && (kind !== 'revealed' || entry.revealedIn !== null);

/** The entries of the revealed board as it was at a past reveal, each with `revealedAsFinal` as it was. */
export const asOfReveal = <Entry extends RankedEntry & Pick<EntryState, 'finalIn'>>(
  number: number,
  entries: Entry[],
): Entry[] =>
  entries
    .map((entry) => ({ ...entry, revealedAsFinal: entry.finalIn.includes(number) }))
    .filter(({ revealedIn }) => revealedIn !== null && revealedIn <= number)
    // Two teams that have merged since each keep their row.
    .map((entry) => ({ ...entry, teamId: entry.id }));

/**
 * A board's default view has the best entry of each competitor. A team's best anonymous entry has a
 * row of its own, since pushing out the named one would tell whose it is. After a reveal a team
 * stands by its final entry, since its best would be picked by luck, so its others compete for none.
 */
export function competitorOf(kind: BoardKind, entry: RankedEntry): string | null {
  if (kind === 'revealed' && !entry.revealedAsFinal) return null;
  if (entry.isBaseline) return `baseline ${entry.id}`;
  return kind === 'open' && entry.ranksApart ? `apart ${entry.teamId}` : entry.teamId;
}

/** Which scores a reader gets. Whatever depends on the labels is passed through one. */
export interface View extends Omit<PartPolicy, 'decimals'> {
  kind: BoardKind;
  part: Part;
  /** Nothing may be shown yet. */
  isSealed: boolean;
  /** A reveal may reorder these scores. */
  isProvisional: boolean;
  /** An organiser reads exact scores, on a board that ranks by rounded ones. */
  isUnrounded: boolean;
  /** What `round` does, for those who show its results. Null if it does nothing. */
  rounding: Rounding | null;
  round: (score: number) => number;
  /** Whether the reader may know of a slice of this many examples, even by name. */
  showsSlice: (examples: number) => boolean;
}

export interface ScoreRequest {
  basis?: Basis;
  /** An organiser asks for what is sealed or rounded away. The caller has checked and logged that. */
  unsealed?: boolean;
  /** The reader organises the benchmark, and the reply goes to nobody else. */
  isOrganiser?: boolean;
}

/** `isRevealed` is about what is being read: the board, or every entry in question. */
export function viewOf(
  phase: Governed,
  version: Pick<VersionState, 'withheld'> & Scaled,
  isRevealed: boolean,
  { basis, unsealed = false, isOrganiser = false }: ScoreRequest = {},
): View {
  const { open, sealed } = policyOf(phase);
  const wantsOpen = basis === undefined ? !isRevealed : basis === open?.basis;
  let kind: BoardKind = !sealed || (open && wantsOpen) ? 'open' : 'revealed';
  if (sealed && unsealed) kind = 'sealed';
  const part = partOf(kind);
  const policy = policyOf(phase)[part] as PartPolicy;
  const isDetailed = policy.isDetailed || unsealed;
  const isUnrounded = unsealed && policy.decimals !== null;
  const isSealed =
    !unsealed && (version.withheld.includes(part) || (kind === 'revealed' && !isRevealed));
  return {
    kind,
    part,
    basis: policy.basis,
    isDetailed,
    isSealed,
    isProvisional: part === 'open' && sealed !== undefined,
    isUnrounded,
    rounding: isUnrounded ? null : roundingOf(phase, version, part),
    round: (score) => (isUnrounded ? score : shown(phase, version, part, score)),
    showsSlice: (examples) =>
      isDetailed && !isSealed && (isOrganiser || examples >= SMALLEST_SHOWN_SLICE),
  };
}

/**
 * Whether a team may read what a scoring program said in refusing its file. That can quote any label,
 * so the version must be live, and all of its scores must be shown in detail.
 */
export function mayShowErrors(
  phase: Governed & Pick<PhaseState, 'liveVersion'>,
  version: Pick<VersionState, 'version' | 'withheld'>,
): boolean {
  const { isDetailed, isSealed } = viewOf(phase, version, false);
  return isDetailed && !isSealed && version.version === phase.liveVersion;
}
