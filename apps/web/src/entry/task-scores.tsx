import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import type { Task } from '../benchmark/use-benchmark.js';
import { digitsOf, hasInterval, interval, isBounded, score } from '../ui/format.js';
import { barsHead, IntervalBar, scaleOver } from '../ui/interval-bar.js';
import { Table } from '../ui/table.js';
import { UnreliableMark, UnreliableNote } from '../ui/unreliable.js';

type Result = Schemas['Result'];

export function TaskScores(props: { result: Result; tasks: Task[] }): ReactNode {
  const { tasks, precision, score: suite } = props.result;
  const each = Object.entries(tasks).map(([name, task]) => ({
    name,
    digits: digitsOf(precision, name),
    ...task.score,
  }));
  const rows = each.length > 1 ? [{ name: 'Overall', digits: precision, ...suite }, ...each] : each;
  const distances = rows.flatMap(({ median, interval: ends, seeds = [] }) =>
    [...ends.filter(isBounded), ...seeds].map((point) => Math.abs(point - median)),
  );
  const reach = Math.max(0, ...distances);
  const scale = scaleOver([-reach, reach]);
  const averaged = props.tasks.filter(
    (task) => task.averageOver && Object.hasOwn(tasks, task.name),
  );
  const titles = ['Task', '#Median', barsHead('From the median', scale), '#Mean'];
  if (suite.seeds) titles.push('Seeds');
  return (
    <section>
      <h2>Scores</h2>
      <p className="muted">
        {rows.some(hasInterval)
          ? 'The bar is the median with its 95% interval, drawn to one scale in every row.'
          : 'The dot is the median.'}{' '}
        {suite.seeds
          ? 'Each ring is a seed.'
          : 'The feedback policy withholds the seeds’ scores and the breakdowns.'}
        {averaged.map(
          ({ name, averageOver }) =>
            ` The score of ${name} is the plain mean of its slices by ${averageOver}.`,
        )}
      </p>
      <Table label="Scores" className="forest" titles={titles}>
        {rows.map(({ name, digits, median, mean, interval: ends, seeds }, at) => (
          <tr key={at}>
            <th scope="row">{name}</th>
            <td className="number">
              <strong>{score(median, digits)}</strong>
              <small className="aside">
                <UnreliableMark of={rows[at]} />
                {interval(ends, digits)}
              </small>
            </td>
            <td>
              <IntervalBar
                scale={scale}
                value={0}
                interval={ends.map((end) => (isBounded(end) ? end - median : end))}
                seeds={seeds?.map((seed) => seed - median)}
              />
            </td>
            <td className="number">{score(mean, digits)}</td>
            {seeds && (
              <td className="muted seeds">{seeds.map((seed) => score(seed, digits)).join(', ')}</td>
            )}
          </tr>
        ))}
      </Table>
      <UnreliableNote
        of={Object.values(tasks)
          .flatMap((task) => [task.score, ...Object.values(task.metrics)])
          .filter((one) => one.intervalUnreliable?.reason !== suite.intervalUnreliable?.reason)}
      />
    </section>
  );
}

export function Signatures({ result }: { result: Result }): ReactNode {
  return (
    <section>
      <h2>Metrics and signatures</h2>
      <p className="muted">
        A signature says how a number was made. Compare only numbers that share it.
      </p>
      <Table
        label="Metrics and signatures"
        titles={['Task', 'Metric', '#Median', '#95% interval', 'Signature']}
      >
        {Object.entries(result.tasks).flatMap(([task, { metrics, selfReported }]) =>
          Object.entries(metrics).map(([name, metric]) => (
            <tr key={`${task} ${name}`}>
              <th scope="row" className="unbroken">
                {task}
              </th>
              <td>{name}</td>
              <td className="number">
                {metric.median === null
                  ? 'undefined'
                  : score(metric.median, digitsOf(result.precision, task, name))}
              </td>
              <td className="number">
                <UnreliableMark of={metric} />
                {interval(metric.interval, digitsOf(result.precision, task, name))}
              </td>
              <td>
                <code>{metric.signature}</code>
                {selfReported && ' (self-reported)'}
              </td>
            </tr>
          )),
        )}
      </Table>
    </section>
  );
}
