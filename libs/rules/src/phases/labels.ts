import { quote } from '@holdout/formats';
import { findVersion, isSameTime, liveVersionOf, phaseOf } from '../model/find.js';
import type { Notice } from '../model/outcome.js';
import { guardsLabels, isSplit, policyOf, seals, type Part } from '../model/policy.js';
import type { Download, LabelMatch, PhaseState, State, VersionState } from '../model/state.js';
import { isOnSchedule } from './periods.js';
import { lastDeadline } from './schedule.js';

// Labels that one phase seals must not show through another phase, an old version or a download.
// The worker compares the labels, and these rules go by what it found.

const isNoLater = (first: Date | null, second: Date | null): boolean =>
  first !== null && second !== null && first <= second;

const matchesOf = (state: State, shown: string, hidden: string): LabelMatch[] =>
  state.comparisons.find((one) => one.shown === shown && one.hidden === hidden)?.matches ?? [];

/** A test set or download, and the test sets whose labels have yet to be looked for in it. */
export interface MissingComparison {
  shown: string;
  /** The file's name, if `shown` is a download. */
  download?: string;
  hidden: string[];
}

/** What the worker must compare, before the rules can judge these phases and files. */
export function missingComparisons(
  { comparisons }: Pick<State, 'comparisons'>,
  phases: Pick<PhaseState, 'feedback'>[],
  testSets: string[],
  downloads: Download[],
): MissingComparison[] {
  const known = new Set(comparisons.map(({ shown, hidden }) => `${shown} ${hidden}`));
  const blobs = [...new Set(testSets)];
  const sources = [
    ...(phases.length > 1 && phases.some(guardsLabels) ? blobs.map((shown) => ({ shown })) : []),
    ...downloads.map(({ blob, name }) => ({ shown: blob, download: name })),
  ];
  return sources
    .map((one) => ({ ...one, hidden: blobs.filter((blob) => !known.has(`${one.shown} ${blob}`)) }))
    .filter(({ hidden }) => hidden.length > 0);
}

/** A reveal frees only the labels that it was on, or a correction of them. */
export function isRevealed(state: State, version: VersionState): boolean {
  const phase = phaseOf(state, version);
  if (phase.reveals === 0) return false;
  // If that version was purged, the revealed entries show on the live one.
  const { blob } = findVersion(state, phase, phase.revealedVersion) ?? liveVersionOf(state, phase);
  const matches = matchesOf(state, blob, version.blob);
  const isCorrected = (name: string): boolean => matches.some(({ task }) => task === name);
  return blob === version.blob || version.taskNames.every(isCorrected);
}

/** The versions that are live or are about to be. */
export const currentVersions = (state: State): VersionState[] =>
  state.versions.filter((one) => {
    const { liveVersion, pushedVersion } = phaseOf(state, one);
    return one.version === liveVersion || one.version === pushedVersion;
  });

/** Whether a ranking is still to be made: no reveal has come after the deadline, or a schedule has no end. */
function awaitsLastReveal(phase: PhaseState): boolean {
  const { closes, revealedAt, settledAt } = phase;
  if (closes === null) return isOnSchedule(phase);
  return settledAt === null && !(revealedAt && revealedAt > closes);
}

/** When the definition has the clock reveal the phase for the last time. */
const lastRevealOf = ({ revealEvery, revealAt, closes }: PhaseState): Date | null =>
  revealEvery ? closes : revealAt;

/** The versions whose labels must stay hidden. An early reveal shows scores, and does not free the labels. */
const sealedVersions = (state: State): VersionState[] =>
  currentVersions(state).filter((one) => {
    const phase = phaseOf(state, one);
    return seals(phase) && (!isRevealed(state, one) || awaitsLastReveal(phase));
  });

/** A version of one phase that has the labels which a version of another phase seals. */
export interface Overlap extends LabelMatch {
  shown: VersionState;
  hidden: VersionState;
  /** The phase of `shown`. */
  other: PhaseState;
  /** The phase of `hidden`. */
  sealing: PhaseState;
}

export function overlapsOf(state: State, shown: VersionState): Overlap[] {
  return sealedVersions(state)
    .filter(({ phaseId }) => phaseId !== shown.phaseId)
    .flatMap((hidden) => {
      const phases = { other: phaseOf(state, shown), sealing: phaseOf(state, hidden) };
      // After an early reveal, a phase that opens only when the other has closed can help nobody.
      const isAfterwards = isNoLater(lastDeadline(state, phases.sealing), phases.other.opens);
      if (isAfterwards && isRevealed(state, hidden)) return [];
      const matches = matchesOf(state, shown.blob, hidden.blob);
      return matches.map((match) => ({ ...match, shown, hidden, ...phases }));
    });
}

/** A split phase's live board is harmless if it ends before the other opens, or has the same split. */
function openScoresTell({ other, sealing, showsPrivateRows }: Overlap, ends: Date | null): boolean {
  if (!isSplit(other)) return policyOf(other).open !== undefined;
  return !isNoLater(ends, sealing.opens) && (showsPrivateRows || !isSplit(sealing));
}

/** The parts of a version's scores that would tell of labels which are sealed now. */
export function partsToWithhold(state: State, version: VersionState): Part[] {
  const overlaps = overlapsOf(state, version);
  const phase = phaseOf(state, version);
  const parts: Part[] = [];
  if (overlaps.some((one) => openScoresTell(one, lastDeadline(state, phase)))) parts.push('open');
  if (overlaps.length > 0 && phase.reveals > 0 && !isRevealed(state, version)) parts.push('sealed');
  return parts;
}

/** Whether the two phases could never both work as defined: one would have to withhold its scores. */
function isConflict(state: State, overlap: Overlap): boolean {
  const { other, sealing } = overlap;
  if (isNoLater(lastRevealOf(sealing), other.opens)) return false;
  // A schedule has more to reveal, however much it has revealed.
  const [goesOn, otherGoesOn] = [sealing, other].map(
    (one) => isOnSchedule(one) && awaitsLastReveal(one),
  );
  if (isRevealed(state, overlap.hidden) && !goesOn && !otherGoesOn) return false;
  const isRevealHarmless =
    !seals(other) ||
    (isRevealed(state, overlap.shown) && !otherGoesOn) ||
    isNoLater(lastRevealOf(other), sealing.opens) ||
    (other.revealAt !== null && isSameTime(other.revealAt, sealing.revealAt));
  return !isRevealHarmless || openScoresTell(overlap, other.closes);
}

/** The reasons why these versions cannot be live beside the sealed ones that pass `concerns`. */
export function labelConflicts(
  state: State,
  versions: VersionState[],
  concerns: (overlap: Overlap) => boolean = () => true,
): Notice[] {
  const problems = new Map<string, Notice>();
  for (const overlap of versions.flatMap((version) => overlapsOf(state, version))) {
    if (!concerns(overlap) || !isConflict(state, overlap)) continue;
    const { other, sealing, task, where } = overlap;
    const key = sealing.revealEvery ? 'closes' : 'reveal.at';
    const message =
      `${where} in the phase ${quote(other.name)} has the same labels, or nearly, as ${task} ` +
      `in the phase ${quote(sealing.name)}, and would show what that still seals. Give it other gold; or ` +
      `set its \`opens\` no earlier than the \`${key}\` of ${quote(sealing.name)}; or add it after that reveal.`;
    // Two phases that would each show the other's labels are one problem.
    const pair = [`${sealing.id} ${task}`, `${other.id} ${where}`].sort().join('\n');
    if (!problems.has(pair)) problems.set(pair, { code: 'shared-labels', message });
  }
  return [...problems.values()];
}

/** Where a phase shows in full the scores on labels that another only rounds. Nothing is sealed, so it is allowed. */
export function undoneRounding(state: State): Notice[] {
  const versions = currentVersions(state).map((one) => ({ ...one, phase: phaseOf(state, one) }));
  const rounded = versions.filter(({ phase }) => guardsLabels(phase) && !seals(phase));
  const detailed = versions.filter(({ phase }) => !guardsLabels(phase));
  const messages = rounded.flatMap((hidden) =>
    detailed
      .filter((shown) => !isNoLater(hidden.phase.closes, shown.phase.opens))
      .filter((shown) => matchesOf(state, shown.blob, hidden.blob).length > 0)
      .map(
        (shown) =>
          `The phase ${quote(shown.phase.name)} shows exact scores and breakdowns on the labels of ` +
          `${quote(hidden.phase.name)}, which undoes its rounding. Give it other gold, or the same \`feedback\`.`,
      ),
  );
  return [...new Set(messages)].map((message) => ({ code: 'rounding-undone', message }));
}

/** The tasks of a version whose labels a download holds. */
export const tasksInDownloads = (state: State, { blob }: VersionState): string[] =>
  state.settings.downloads.flatMap((file) =>
    matchesOf(state, file.blob, blob).map(({ task }) => task),
  );

export interface DownloadLeak extends Notice {
  name: string;
  version: VersionState;
  isSealed: boolean;
}

/** The downloads that hold the labels of a version which is live or about to be. */
export function downloadLeaks(state: State): DownloadLeak[] {
  const sealed = sealedVersions(state);
  return state.settings.downloads.flatMap(({ name, blob }) =>
    currentVersions(state).flatMap((version) =>
      matchesOf(state, blob, version.blob).map(({ task, where }) => {
        const isSealed = sealed.includes(version);
        const message =
          `The download ${quote(name)} holds, in ${where}, the labels of ${task} in the phase ` +
          `${quote(phaseOf(state, version).name)}${isSealed ? ', which are sealed' : ', so anyone can score perfectly'}. ` +
          'Publish the inputs without labels.';
        return { code: 'download-is-gold', message, name, version, isSealed };
      }),
    ),
  );
}
