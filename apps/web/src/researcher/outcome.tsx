import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef, type ReactNode } from 'react';
import { Link } from 'react-router';
import { queryClient, withQuery } from '../api.js';
import { EntryStatus } from '../entry/entry-status.js';
import { Headline } from '../entry/headline.js';
import { isWaiting, usePlace, type Submission } from '../entry/use-submission.js';
import { counted } from '../ui/format.js';
import { Loaded } from '../ui/loaded.js';
import { Problems } from '../ui/problems.js';
import { Head, Table } from '../ui/table.js';

interface Props {
  query: UseQueryResult<Submission>;
  isCheck: boolean;
}

/** What becomes of an upload, as it happens. */
export function Outcome({ query, isCheck }: Props): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  const section = useRef<HTMLElement>(null);
  const isFinal = query.data !== undefined && !isWaiting(query.data);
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
      <Loaded query={query}>
        {(entry) => (
          <>
            <EntryStatus entry={entry} />
            <div aria-live="polite">
              {entry.result && <Headline entry={entry} result={entry.result} />}
            </div>
            {entry.status === 'scored' && <Onward entry={entry} />}
            {entry.warnings.length > 0 && (
              <div className="note warn">
                <strong>{counted(entry.warnings.length, 'warning')}</strong>
                <Problems problems={entry.warnings} />
              </div>
            )}
            <Reading entry={entry} />
          </>
        )}
      </Loaded>
    </section>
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

/** A longer list starts folded. */
const FEW = 10;

function Reading({ entry: { files = [], ignored = [] } }: { entry: Submission }): ReactNode {
  return (
    <>
      {files.length > 0 && (
        <details open={files.length <= FEW}>
          <summary>{counted(files.length, 'file')} read</summary>
          <Table label="Files read">
            <Head titles={['File', 'Task', 'Seed']} />
            <tbody>
              {files.map(({ file, task, seed }, at) => (
                <tr key={at}>
                  <td>
                    <code>{file}</code>
                  </td>
                  <td>{task}</td>
                  <td>{seed || '–'}</td>
                </tr>
              ))}
            </tbody>
          </Table>
        </details>
      )}
      {ignored.length > 0 && (
        <details open={ignored.length <= FEW}>
          <summary>{counted(ignored.length, 'file')} ignored</summary>
          <ul>
            {ignored.map((file, at) => (
              <li key={at}>
                <code>{file}</code>
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}
