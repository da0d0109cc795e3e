import './entry.css';
import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { count, counted, interval, range, score } from '../ui/format.js';
import { useLook } from './use-look.js';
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
  const look = useLook();
  const { data } = usePlace(entry);
  // The place is that on the default board, which other scores may not have earned.
  const place = look.basis === undefined && look.version === undefined && data?.place;
  const figure = (term: string, value: string, aside: string): ReactNode => (
    <div>
      <dt>{term}</dt>
      <dd>
        {value}
        <small className="aside">{aside}</small>
      </dd>
    </div>
  );
  const runs = seeds && seeds.length > 1 ? ` of ${seeds.length} seeds` : '';
  return (
    <>
      <dl className="headline">
        {figure(
          `Median${runs}`,
          score(median, basis),
          `95% interval ${interval(summary.interval, basis)}`,
        )}
        {figure(
          'Mean',
          score(mean, basis),
          `${interval(summary.meanInterval, basis)}${typeof sd === 'number' ? `, SD ${score(sd, basis)}` : ''}`,
        )}
        {place &&
          figure(
            'Rank',
            count(place.rank),
            `of ${place.entries === 'best' ? count(place.of) : `all ${counted(place.of, 'entry', 'entries')}`}${place.rankRange ? `, range ${range(place.rankRange)}` : ''}`,
          )}
      </dl>
      {basis === 'public' && (
        <p className="note warn">
          <strong>Provisional.</strong> This is the score on the public part of the test set, to a
          tenth of a point.
        </p>
      )}
      {!seedVarianceIncluded && (
        <p className="muted">With one run, the interval leaves out the variance between seeds.</p>
      )}
    </>
  );
}
