import type { ReactNode } from 'react';
import type { Task } from './use-benchmark.js';

/** What the tasks that the organisers' own program scores expect, and what a team gets back. */
export function ProgramTasks({ tasks }: { tasks: Task[] }): ReactNode {
  const scored = tasks.filter(({ program }) => program);
  if (scored.length === 0) return null;
  return (
    <>
      <p>
        The organisers’ own program scores {scored.length === 1 ? 'this task' : 'these tasks'}. It
        runs on a submission and not on a check, so it may refuse files that a check passed. That
        spends no quota.
      </p>
      <ul>
        {scored.map((task) => (
          <li key={task.name}>
            <strong>{task.name}:</strong> <Expected {...task} />
          </li>
        ))}
      </ul>
    </>
  );
}

function Expected({ program, rows }: Task): ReactNode {
  if (!rows) {
    return (
      <>
        send {program?.convention === 'evalai' ? 'the one file' : 'the files'} that the organisers
        describe. A check cannot look inside. Scores have no interval, rank range or paired test.
      </>
    );
  }
  return (
    <>
      send a row for each example, with its id in{' '}
      {typeof rows.id === 'number' ? `column ${rows.id + 1}` : <code>{rows.id}</code>}. A check
      finds missing and unknown ids. Scores have an interval wherever one can be measured.
    </>
  );
}
