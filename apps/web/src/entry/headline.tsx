import './entry.css';
import type { Schemas } from '@holdout/client';
import { roundingNote } from '@holdout/formats/scores';
import type { ReactNode } from 'react';
import {
  count,
  counted,
  gap,
  hasInterval,
  interval,
  namedInterval,
  range,
  rounded,
  score,
} from '../ui/format.js';
import { UnreliableMark, UnreliableNote } from '../ui/unreliable.js';
import { usePlace, type Submission } from './use-submission.js';

/** An entry's score and rank, large. */
export function Headline({
  entry,
  result,
}: {
  entry: Submission;
  result: Schemas['Result'];
}): ReactNode {
  const { basis, score: summary } = result;
  const { median, mean, sd, seeds, seedVarianceIncluded } = summary;
  const { data, isError } = usePlace(entry);
  const place = !isError && data?.place;
  const figure = (term: string, value: string, aside: ReactNode): ReactNode => (
    <div>
      <dt>{term}</dt>
      <dd>
        {value}
        <small className="aside">{aside}</small>
      </dd>
    </div>
  );
  const hasSeeds = seeds !== undefined && seeds.length > 1;
  const isSuite = Object.keys(result.tasks).length > 1;
  return (
    <>
      <dl className="headline">
        {figure(
          hasSeeds && !isSuite ? `Median of ${seeds.length} seeds` : 'Median',
          score(median, result.precision),
          <>
            <UnreliableMark of={summary} />
            {namedInterval(summary, result.precision)}
          </>,
        )}
        {figure(
          'Mean',
          score(mean, result.precision),
          `${interval(summary.meanInterval, result.precision)}${typeof sd === 'number' ? `, SD ${gap(sd, result.precision)}` : ''}`,
        )}
        {place &&
          figure(
            'Rank',
            count(place.rank),
            `of ${place.entries === 'best' ? count(place.of) : `all ${counted(place.of, 'entry', 'entries')}`}${place.rankRange ? `, range ${range(place.rankRange)}` : ''}`,
          )}
      </dl>
      {isSuite && (hasSeeds || seedVarianceIncluded) && (
        <p className="muted">
          This median is the average of the tasks’ medians over {hasSeeds && `${seeds.length} `}
          seeds, so it need not be the middle one of the seeds’ overall scores.
        </p>
      )}
      <UnreliableNote of={[summary]} />
      {basis === 'public' && (
        <p className="note warn">
          <strong>Provisional.</strong> This is the score on the public part of the test set
          {rounded(result.precision)}.
        </p>
      )}
      {basis !== 'public' && result.precision.rounding && (
        <p className="muted">{roundingNote(result.precision)}</p>
      )}
      {!hasInterval(summary) && (
        <p className="muted">
          Without an interval there is no rank range, and a gap to another entry may be luck.
        </p>
      )}
      {hasInterval(summary) && !seedVarianceIncluded && (
        <p className="muted">With one run, the interval leaves out the variance between seeds.</p>
      )}
    </>
  );
}
