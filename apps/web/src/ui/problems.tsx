import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { Message } from './message.js';

export type Problem = Schemas['Submission']['problems'][number];
type NoteProps = { problems?: Problem[]; title?: string; tone?: 'warn' | 'bad' };

/** Problems or warnings, each with its file and line. */
export function Problems({ problems }: { problems: Problem[] }): ReactNode {
  return (
    <ul className="problems">
      {problems.map(({ file, line, message }, at) => (
        <li key={at}>
          {file && (
            <code className="where">
              {file}
              {line !== undefined && `, line ${line}`}
            </code>
          )}
          <Message text={message} />
        </li>
      ))}
    </ul>
  );
}

/** A note that lists warnings, or errors if its tone is `bad`. It is hidden if there are none. */
export function ProblemsNote({ problems, title, tone = 'warn' }: NoteProps): ReactNode {
  if (!problems?.length) return null;
  return (
    <div className={`note ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
      {title && <strong>{title}</strong>}
      <Problems problems={problems} />
    </div>
  );
}
