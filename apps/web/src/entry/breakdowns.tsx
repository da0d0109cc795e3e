import type { Schemas } from '@holdout/client';
import type { CSSProperties, ReactNode } from 'react';
import { Select } from '../ui/form.js';
import { Table } from '../ui/table.js';
import { useUrlState } from '../ui/url-state.js';

type Result = Schemas['Result'];
type Breakdown = NonNullable<Result['tasks'][string]['breakdown']>[number];

export function Breakdowns({ result: { tasks, score } }: { result: Result }): ReactNode {
  const [url, set] = useUrlState();
  const names = Object.keys(tasks).filter((name) => tasks[name].breakdown?.length);
  if (names.length === 0) return null;
  const task = names.find((name) => name === url.task) ?? names[0];
  return (
    <section>
      <h2>Breakdown</h2>
      {(score.seeds?.length ?? 0) > 1 && (
        <p className="muted">Each figure is the mean over seeds.</p>
      )}
      {Object.keys(tasks).length > 1 && (
        <div className="toolbar">
          <Select
            label="Task"
            value={task}
            options={names}
            onChange={({ target }) => set({ task: target.value }, true)}
          />
        </div>
      )}
      <div className="columns breakdowns">
        {tasks[task].breakdown?.map((breakdown) => (
          <Grid key={breakdown.id} {...breakdown} />
        ))}
      </div>
    </section>
  );
}

/** A confusion matrix is shaded by the root of each cell's share of its row, so that rare errors show. */
function Grid({ id, title, columns, rows }: Breakdown): ReactNode {
  const isHeat = id === 'confusion-matrix';
  const hasFraction = (at: number): boolean =>
    rows.some(({ values }) => (isHeat ? values : [values[at]]).some((value) => (value ?? 0) % 1));
  const decimals = columns.map((_, at) => (hasFraction(at) ? (isHeat ? 1 : 2) : 0));
  return (
    <div>
      <h3>{title}</h3>
      <Table
        label={title}
        className={isHeat ? 'heat' : undefined}
        titles={[isHeat ? 'Gold' : 'Name', ...columns.map((column) => `#${column}`)]}
      >
        {rows.map(({ name, values }) => {
          const sum = values.reduce((total: number, value) => total + (value ?? 0), 0);
          const shade = (value: number | null): CSSProperties | undefined =>
            isHeat
              ? ({ '--share': Math.sqrt((value ?? 0) / (sum || 1)) } as CSSProperties)
              : undefined;
          return (
            <tr key={name}>
              <th scope="row">{name}</th>
              {values.map((value, at) => (
                <td key={at} className="number" style={shade(value)}>
                  {value?.toFixed(decimals[at]) ?? '–'}
                </td>
              ))}
            </tr>
          );
        })}
      </Table>
    </div>
  );
}
