import { dataOf, LEAKAGE, type AuditParams } from '@holdout/client';
import type { ReactNode } from 'react';
import { api } from '../../api.js';
import { Facts } from '../../ui/facts.js';
import { Select } from '../../ui/form.js';
import { count, counted } from '../../ui/format.js';
import { ProblemsNote } from '../../ui/problems.js';
import { Table } from '../../ui/table.js';
import { useUrlState } from '../../ui/url-state.js';
import { LoggedRead } from '../../ui/logged-read.js';
import { Matches } from './matches.js';
import type { Leakage, TaskLeakage } from './use-leakage.js';

const SPLITS = ['test', 'train', 'validation'] as const;

export function TaskReport({
  leakage,
  params,
}: {
  leakage: Leakage;
  params: AuditParams;
}): ReactNode {
  const [url, set] = useUrlState();
  const { tasks, sealed, finishedAt } = leakage;
  const task = tasks.find(({ name }) => name === url.task) ?? tasks[0];
  const readSealed = async (): Promise<TaskLeakage | undefined> => {
    const query = { ...params.query, sealed: 'true' as const };
    const whole = await dataOf(api.GET(LEAKAGE, { params: { ...params, query } }));
    return whole.tasks.find(({ name }) => name === task.name);
  };
  return (
    <section key={`${task.name} ${finishedAt}`}>
      <h2>Task: {task.name}</h2>
      {tasks.length > 1 && (
        <div className="toolbar">
          <Select
            label="Task"
            value={task.name}
            options={tasks.map(({ name }) => name)}
            onChange={({ target }) => set({ task: target.value })}
          />
        </div>
      )}
      {task.time && <TimeOrder {...task.time} />}
      <TheSet {...task} />
      {sealed && (
        <LoggedRead label="Look at the balance of the sealed labels" read={readSealed}>
          {(whole) => whole && <TheSet {...whole} />}
        </LoggedRead>
      )}
      {task.fields.length > 0 && <Matches {...{ task, params, finishedAt }} />}
    </section>
  );
}

function TimeOrder(time: NonNullable<TaskLeakage['time']>): ReactNode {
  const { later, laterIds, earliestTest, latestTrain, undated } = time;
  return (
    <p className={later > 0 ? 'note warn' : 'note good'}>
      <strong>Time order.</strong> Training rows later than the earliest test row: {count(later)}
      {later > 0 && `, such as ${laterIds.slice(0, 5).join(', ')}`}. The test set begins at{' '}
      {earliestTest}, and the training set ends at {latestTrain}.
      {undated > 0 && ` Without a time: ${counted(undated, 'row')}.`}
    </p>
  );
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

function TheSet({ advice, balance, shifts, counts }: TaskLeakage): ReactNode {
  const splits = SPLITS.filter((split) => balance?.[split]);
  const labels = [...new Set(splits.flatMap((split) => Object.keys(balance?.[split] ?? {})))];
  const shifted = shifts.map(({ split, distance, p, shifted }): [string, string] => [
    `Shift of labels from ${split}`,
    `${shifted ? 'Yes' : 'No'}: distance ${distance.toFixed(3)}, p ${p < 0.001 ? '< 0.001' : `= ${p.toFixed(3)}`}`,
  ]);
  return (
    <>
      <ProblemsNote problems={advice} />
      <Facts
        facts={{
          'Majority baseline': balance && `${balance.majorityBaseline.toFixed(1)} accuracy`,
          ...Object.fromEntries(shifted),
          'Matches with another label':
            counts.conflicts !== null && counted(counts.conflicts, 'test row'),
        }}
      />
      {balance && (
        <Table
          label="Class balance"
          titles={['Class', ...splits.map((split) => `#Share of ${split}`)]}
        >
          {labels.map((label) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              {splits.map((split) => (
                <td key={split} className="number">
                  {percent(new Map(Object.entries(balance[split] ?? {})).get(label) ?? 0)}
                </td>
              ))}
            </tr>
          ))}
        </Table>
      )}
    </>
  );
}
