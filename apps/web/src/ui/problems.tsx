import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';

type Problem = Schemas['Submission']['problems'][number];

/** Problems or warnings, each with its file and line. */
export function Problems({ problems }: { problems: Problem[] }): ReactNode {
  return (
    <ul className="problems">
      {problems.map(({ file, line, message }, at) => (
        <li key={at}>
          {file && (
            <code>
              {file}
              {line !== undefined && `, line ${line}`}
            </code>
          )}
          {message}
        </li>
      ))}
    </ul>
  );
}
