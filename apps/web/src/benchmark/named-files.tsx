import type { ReactNode } from 'react';
import type { Task } from './use-benchmark.js';

/** The files and columns that the organisers name. Tasks that read one file are listed together. */
export function NamedFiles({ tasks }: { tasks: Task[] }): ReactNode {
  const named = tasks.filter(({ format }) => format);
  if (named.length === 0) return null;
  const fileOf = ({ files }: Task): string => files.join(' or ');
  return (
    <>
      <p>The organisers set the format:</p>
      <ul>
        {[...new Set(named.map(fileOf))].map((file) => (
          <li key={file}>
            {file && (
              <>
                <code>{file}</code>:{' '}
              </>
            )}
            {named
              .filter((task) => fileOf(task) === file)
              .map(({ format }) => format)
              .join(' ')}
          </li>
        ))}
      </ul>
    </>
  );
}
