import type { Schemas } from '@holdout/client';
import { ROUNDING_ONLY_SLOWS } from '@holdout/formats/scores';
import type { ReactNode } from 'react';
import type { Phase } from '../benchmark/use-benchmark.js';
import { hasInterval, type Digits, rounded } from '../ui/format.js';
import { Time } from '../ui/time.js';
import { UnreliableNote, type MarkedScore } from '../ui/unreliable.js';
import { rankedScore } from './ranked-score.js';

/** What a reader must know before trusting the order. The embedded board, which has no router, shows it too. */
export function BoardNotes({ board, of }: { board: Schemas['Leaderboard']; of: Phase }): ReactNode {
  const { resolution } = board;
  return (
    <>
      <ReleaseNotes {...board} of={of} />
      {board.entries.some(({ trainedAfterInputs }) => trainedAfterInputs) && (
        <p className="note info">
          <strong>Later cut-off.</strong> Entries so marked declare training data from after{' '}
          {board.inputsPublished}, when the test inputs were published. They may have seen them.
        </p>
      )}
      <NoInterval {...board} />
      <UnreliableNote of={board.entries.flatMap(scoresIn)}>
        The rank ranges of the scores so marked are in doubt too.
      </UnreliableNote>
      {resolution?.saturated && (
        <p className="note warn">
          <strong>Saturated.</strong> The leader’s interval reaches the ceiling, and the first five
          teams cannot be told apart.
        </p>
      )}
    </>
  );
}

/** The scores in an entry's row. With one task, its metrics stand in place of the tasks. */
function scoresIn({ score, sliceScore, tasks }: Schemas['Entry']): MarkedScore[] {
  const each = Object.values(tasks);
  const parts = each.length === 1 ? Object.values(each[0].metrics) : each.map((task) => task.score);
  return [sliceScore, score, ...parts];
}

type Release = Pick<
  Schemas['Leaderboard'],
  'version' | 'basis' | 'provisional' | 'sealed' | 'withheld' | 'reveals'
> & { precision: Pick<Digits, 'rounding'> };

/** Which scores these are, and whether they may still change. */
export function ReleaseNotes({ of, ...board }: Release & { of: Phase }): ReactNode {
  const { provisional, sealed, withheld, basis, version } = board;
  const { reveal, record, version: live } = of;
  const asOf = board.reveals?.asOf;
  const when = reveal.due && (
    <>
      It is due on <Time at={reveal.due} />.
    </>
  );
  return (
    <>
      {withheld && (
        <p className="note info">
          <strong>Withheld.</strong> Another phase seals the same labels, so no score of this board
          is shown until that phase is revealed.
        </p>
      )}
      {record && !asOf && !sealed && !provisional && version === live && (
        <p className="note good">
          <strong>Final ranking.</strong> Only an organiser can change it, and the audit log records
          it if they do.
        </p>
      )}
      {sealed && !withheld && (
        <p className="note info">
          <strong>Sealed.</strong> No score of this board is shown until the reveal. {when}
        </p>
      )}
      {provisional && (
        <p className="note warn">
          <strong>Provisional.</strong> These scores are of the public part of the test set
          {rounded(board.precision)}. The reveal ranks on the private part, and may reorder them.{' '}
          {when}
        </p>
      )}
      {board.precision.rounding && !provisional && !sealed && (
        <p className="note info">
          <strong>Rounded.</strong> Scores and ranks are of the whole test set
          {rounded(board.precision)}. {ROUNDING_ONLY_SLOWS}
        </p>
      )}
      {basis === 'private' && !sealed && (
        <p className="note info">
          <strong>Revealed.</strong> These scores are of the private part of the test set.
          {reveal.every &&
            ` Each team stands by its final entry of the last ${reveal.every} in which it had one.`}
          {reveal.due && (
            <>
              {' '}
              The next reveal is due on <Time at={reveal.due} />.
            </>
          )}
        </p>
      )}
      {asOf && (
        <p className="note warn">
          <strong>A past board.</strong> This is the board as of reveal {asOf.number} of{' '}
          {reveal.count}, which took the entries received up to <Time at={asOf.at} />. It leaves out
          those that have been withdrawn, hidden or disqualified since.
        </p>
      )}
      {version !== live && (
        <p className="note warn">
          <strong>Not the live board.</strong> This is version {version} of the test set, and the
          live one is version {live}.
        </p>
      )}
    </>
  );
}

function NoInterval(board: Schemas['Leaderboard']): ReactNode {
  const { entries } = board;
  const without = entries.filter((entry) => !hasInterval(rankedScore(board, entry))).length;
  if (without === 0) return null;
  return without === entries.length ? (
    <p className="note warn">
      <strong>No intervals.</strong> How far luck moves these scores could not be measured. They
      have no rank range and no test, and a gap between two may be luck.
    </p>
  ) : (
    <p className="note warn">
      <strong>Some entries have no interval.</strong> How far luck moves their scores could not be
      measured. Such an entry has no rank range and no test. It could have any rank, so it widens
      the ranges of the others.
    </p>
  );
}
