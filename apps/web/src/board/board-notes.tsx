import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { phaseOf, useBenchmark } from '../benchmark/use-benchmark.js';
import { Time } from '../ui/time.js';

/** What a reader must know before trusting the order. */
export function BoardNotes({ board }: { board: Schemas['Leaderboard'] }): ReactNode {
  const { provisional, sealed, basis, resolution, version } = board;
  const { reveal, version: live } = phaseOf(useBenchmark(), board.phase);
  const when = reveal.at && reveal.count === 0 && (
    <>
      It is set for <Time at={reveal.at} />.
    </>
  );
  return (
    <>
      {sealed && (
        <p className="note info">
          <strong>Sealed.</strong> No score of this board is shown until the reveal. {when}
        </p>
      )}
      {provisional && (
        <p className="note warn">
          <strong>Provisional.</strong> These scores are of the public part of the test set, to a
          tenth of a point. The reveal ranks on the private part, and may reorder them. {when}
        </p>
      )}
      {basis === 'private' && !sealed && (
        <p className="note info">
          <strong>Revealed.</strong> These scores are of the private part of the test set.
        </p>
      )}
      {version !== live && (
        <p className="note warn">
          <strong>Not the live board.</strong> This is version {version} of the test set, and the
          live one is version {live}.
        </p>
      )}
      {board.entries.some(({ trainedAfterInputs }) => trainedAfterInputs) && (
        <p className="note info">
          <strong>Later cut-off.</strong> Entries so marked declare training data from after{' '}
          {board.inputsPublished}, when the test inputs were published. They may have seen them.
        </p>
      )}
      {resolution?.saturated && (
        <p className="note warn">
          <strong>Saturated.</strong> The leader’s interval reaches the ceiling, and the first five
          teams cannot be told apart.
        </p>
      )}
    </>
  );
}
