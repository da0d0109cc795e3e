import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { Axis, IntervalBar, isBounded, scaleOver } from '../charts/interval-bar.js';
import { interval, score } from '../ui/format.js';
import { Head, Table } from '../ui/table.js';

type Result = Schemas['Result'];

export function TaskScores({
  result: { tasks, basis, score: suite },
}: {
  result: Result;
}): ReactNode {
  const each = Object.entries(tasks).map(([name, task]) => ({ name, ...task.score }));
  const rows = each.length > 1 ? [{ name: 'Overall', ...suite }, ...each] : each;
  const distances = rows.flatMap(({ median, interval: ends, seeds = [] }) =>
    [...ends.filter(isBounded), ...seeds].map((point) => Math.abs(point - median)),
  );
  const reach = Math.max(...distances);
  const scale = scaleOver([-reach, reach]);
  return (
    <section>
      <h2>Scores</h2>
      <p className="muted">
        The bar is the median with its 95% interval, drawn to one scale in every row.{' '}
        {suite.seeds
          ? 'Each ring is a seed.'
          : 'The feedback policy withholds the seeds’ scores and the breakdowns.'}
      </p>
      <Table label="Scores" className="forest">
        <thead>
          <tr>
            <th scope="col">Task</th>
            <th scope="col" className="number">
              Median
            </th>
            <th scope="col" className="wide">
              From the median
              <Axis scale={scale} />
            </th>
            <th scope="col" className="number">
              Mean
            </th>
            {suite.seeds && <th scope="col">Seeds</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, median, mean, interval: ends, seeds }, at) => (
            <tr key={at}>
              <th scope="row">{name}</th>
              <td className="number">
                <strong>{score(median, basis)}</strong>
                <small className="aside">{interval(ends, basis)}</small>
              </td>
              <td>
                <IntervalBar
                  scale={scale}
                  value={0}
                  interval={ends.map((end) => end - median)}
                  seeds={seeds?.map((seed) => seed - median)}
                />
              </td>
              <td className="number">{score(mean, basis)}</td>
              {seeds && (
                <td className="muted seeds">
                  {seeds.map((seed) => score(seed, basis)).join(', ')}
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </Table>
    </section>
  );
}

export function Signatures({ result: { tasks, basis } }: { result: Result }): ReactNode {
  return (
    <section>
      <h2>Metrics and signatures</h2>
      <p className="muted">
        A signature says how a number was made. Compare only numbers that share it.
      </p>
      <Table label="Metrics and signatures">
        <Head titles={['Task', 'Metric', '#Median', '#95% interval', 'Signature']} />
        <tbody>
          {Object.entries(tasks).flatMap(([task, { metrics, selfReported }]) =>
            Object.entries(metrics).map(([name, metric]) => (
              <tr key={`${task} ${name}`}>
                <th scope="row" className="unbroken">
                  {task}
                </th>
                <td>{name}</td>
                <td className="number">
                  {metric.median === null ? 'undefined' : score(metric.median, basis)}
                </td>
                <td className="number">{interval(metric.interval, basis)}</td>
                <td>
                  <code>{metric.signature}</code>
                  {selfReported && ' (self-reported)'}
                </td>
              </tr>
            )),
          )}
        </tbody>
      </Table>
    </section>
  );
}
