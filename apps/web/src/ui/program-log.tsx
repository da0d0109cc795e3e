import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { Empty } from './loaded.js';
import { LoggedRead } from './logged-read.js';

type Log = Schemas['ProgramLog'];

/** What a scoring program printed, for organisers. It may quote the hidden labels. */
export function ProgramLog({ read }: { read: () => Promise<Log> }): ReactNode {
  return (
    <LoggedRead label="Read what the program printed" hide="Hide what it printed" read={read}>
      {({ runs }) => (
        <>
          <p className="note warn">This may quote hidden labels. Do not pass it on to a team.</p>
          {runs.length === 0 && <Empty>The program printed nothing.</Empty>}
          {runs.map((run, at) => (
            <Run key={at} {...run} />
          ))}
        </>
      )}
    </LoggedRead>
  );
}

function Run({ task, seed, rows, error, stdout, stderr }: Log['runs'][number]): ReactNode {
  const streams = Object.entries({ 'Standard output': stdout, 'Standard error': stderr });
  return (
    <div className="printed">
      <h3>
        {task}
        {seed && `, seed ${seed}`}
      </h3>
      <p>
        It was given {rows}. {error ?? 'It gave its scores.'}
      </p>
      {streams
        .filter(([, text]) => text !== '')
        .map(([title, text]) => (
          <figure key={title}>
            <figcaption>{title}</figcaption>
            <pre tabIndex={0}>{text}</pre>
          </figure>
        ))}
    </div>
  );
}
