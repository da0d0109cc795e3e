import { isUnfinished } from '@holdout/client';
import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef, type ReactNode } from 'react';
import { Link } from 'react-router';
import { queryClient, withQuery } from '../api.js';
import { EntryStatus } from '../entry/entry-status.js';
import { Headline } from '../entry/headline.js';
import { ColumnAssumed, otherWarnings, Reading } from '../entry/reading.js';
import { usePlace, type Submission } from '../entry/use-submission.js';
import { counted } from '../ui/format.js';
import { Loaded } from '../ui/loaded.js';
import { ProblemsNote } from '../ui/problems.js';
import { ToColumnChoice } from './column-choice.js';

interface Props {
  query: UseQueryResult<Submission>;
  isCheck: boolean;
}

/** Takes the focus when it appears, and stays in view while its content grows. */
export function OutcomeCard({
  isCheck,
  isFinal,
  children,
}: {
  isCheck: boolean;
  isFinal: boolean;
  children: ReactNode;
}): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  const section = useRef<HTMLElement>(null);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  useEffect(() => {
    if (document.activeElement === heading.current)
      section.current?.scrollIntoView({ block: 'nearest' });
    if (isFinal) void queryClient.invalidateQueries({ queryKey: ['quota'] });
  }, [isFinal]);
  return (
    <section className="card outcome" aria-labelledby="outcome" ref={section}>
      <h2 id="outcome" ref={heading} tabIndex={-1}>
        {isCheck ? 'Your check' : 'Your submission'}
      </h2>
      {children}
    </section>
  );
}

/** What becomes of an upload, as it happens. */
export function Outcome({ query, isCheck }: Props): ReactNode {
  return (
    <OutcomeCard isCheck={isCheck} isFinal={query.data !== undefined && !isUnfinished(query.data)}>
      <Loaded query={query}>
        {(entry) => (
          <>
            <ColumnAssumed entries={[entry]} />
            <EntryStatus entry={entry} />
            <ToColumnChoice entries={[entry]} />
            <div aria-live="polite">
              {entry.result && <Headline entry={entry} result={entry.result} />}
            </div>
            {entry.status === 'scored' && <Onward entry={entry} />}
            <ProblemsNote
              title={counted(otherWarnings(entry).length, 'warning')}
              problems={otherWarnings(entry)}
            />
            <Reading entry={entry} />
          </>
        )}
      </Loaded>
    </OutcomeCard>
  );
}

function Onward({ entry }: { entry: Submission }): ReactNode {
  const { id, benchmark, phase, track } = entry;
  // The default board has only each team's best.
  const entries = usePlace(entry).data?.place?.entries === 'all' ? 'all' : undefined;
  return (
    <>
      {entry.private && (
        <p>It is private, so the board leaves it out. Publish it under “My entries”.</p>
      )}
      <p className="row">
        <Link className="button" to={`/entries/${id}`}>
          See the entry
        </Link>
        <Link
          className="button"
          to={withQuery(`/benchmarks/${benchmark}`, { phase, track, entries })}
        >
          See the board
        </Link>
      </p>
    </>
  );
}
