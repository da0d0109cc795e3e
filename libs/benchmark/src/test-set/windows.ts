import { InputError, type Problem, quote } from '@holdout/formats';
import type { PhaseDefinition } from '../definition/definition.js';
import { type HiddenRows, type Pairing, pairSameLabels, PRIVATE, PUBLIC } from './hidden-rows.js';
import type { TestSet } from './test-set.js';

const isNoLater = (first: string | null, second: string | null): boolean =>
  first !== null && second !== null && first <= second;

/**
 * Throws an `InputError` if a phase has the labels of another, and would show what that one still
 * seals. `testSets` are in the order of `phases`; `revealed` names the phases that have been revealed.
 */
export function checkWindows(
  phases: PhaseDefinition[],
  testSets: TestSet[],
  revealed: string[],
): void {
  const known: HiddenRows[][] = [];
  const tasksOf = (at: number): HiddenRows[] => (known[at] ??= rowsOf(testSets[at]));
  const problems = new Map<string, Problem>();

  phases.forEach((sealing, at) => {
    if (sealing.feedback === 'full' || revealed.includes(sealing.name)) return;
    phases.forEach((other, otherAt) => {
      if (other === sealing || isNoLater(sealing.reveal.at, other.opens)) return;
      for (const hidden of tasksOf(at)) {
        const twin = tasksOf(otherAt).find((shown) => {
          const pairing = pairSameLabels(shown, hidden);
          return pairing && shows(other, sealing, revealed, staysPublic(shown, hidden, pairing));
        });
        if (!twin) continue;
        const message =
          `${twin.task} in the phase ${quote(other.name)} has the same labels, or nearly, as ${hidden.task} ` +
          `in the phase ${quote(sealing.name)}, and would show what that still seals. Give it other gold; or ` +
          `set its \`opens\` no earlier than the \`reveal.at\` of ${quote(sealing.name)}; or add it after that reveal.`;
        // Two phases that would each show the other's labels are one problem.
        const key = [`${at} ${hidden.task}`, `${otherAt} ${twin.task}`].sort().join('\n');
        if (!problems.has(key)) problems.set(key, { code: 'shared-labels', message });
      }
    });
  });
  if (problems.size > 0) throw new InputError([...problems.values()]);
}

/** The test sets that a phase already has. */
export interface PhaseHistory {
  /** The one that its entries are scored on, if it has entries. */
  entered?: TestSet;
  /** The one that its latest reveal was on. */
  revealed?: TestSet;
}

/**
 * `checkWindows` for a push to a running benchmark. The live labels stay sealed beside the pushed
 * ones until a switch, and a reveal frees only the labels that it was on, or a correction of them.
 */
export function checkPushedWindows(
  phases: PhaseDefinition[],
  pushed: TestSet[],
  histories: PhaseHistory[],
): void {
  const check = (testSets: TestSet[]): void => {
    const isRevealed = (_: PhaseDefinition, at: number): boolean => {
      const { revealed } = histories[at];
      const known = revealed ? rowsOf(revealed) : [];
      return (
        revealed !== undefined &&
        rowsOf(testSets[at]).every((task) => known.some((old) => pairSameLabels(task, old)))
      );
    };
    checkWindows(
      phases,
      testSets,
      phases.filter(isRevealed).map(({ name }) => name),
    );
  };
  if (phases.length === 1) return;
  check(pushed);
  histories.forEach(({ entered }, at) => {
    if (entered && phases[at].feedback !== 'full') check(pushed.with(at, entered));
  });
}

const rowsOf = (testSet: TestSet): HiddenRows[] =>
  testSet.manifest.tasks.map((task) => testSet.hiddenRows(task));

/** Whether no row is public in `shown` and private in `hidden`. */
function staysPublic(shown: HiddenRows, hidden: HiddenRows, pairing: Pairing): boolean {
  return pairing.every(
    (partner, row) => shown.sides?.[row] !== PUBLIC || hidden.sides?.[partner] !== PRIVATE,
  );
}

/** A phase that hides its own scores still shows some: at its reveal, and on a sealed one's live board. */
function shows(
  other: PhaseDefinition,
  sealing: PhaseDefinition,
  revealed: string[],
  hasSameSplit: boolean,
): boolean {
  if (other.feedback === 'full') return true;
  const isRevealHarmless =
    revealed.includes(other.name) ||
    isNoLater(other.reveal.at, sealing.opens) ||
    (other.reveal.at !== null && other.reveal.at === sealing.reveal.at);
  const isBoardHarmless =
    other.feedback === 'blind' ||
    isNoLater(other.closes, sealing.opens) ||
    (sealing.feedback === 'sealed' && hasSameSplit);
  return !isRevealHarmless || !isBoardHarmless;
}
