import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { count } from '../ui/format.js';
import { Table } from '../ui/table.js';
import { Tag } from '../ui/tag.js';

type Summary = NonNullable<Schemas['PublicLeakage']['summary']>;

/** Shows no count if there was nothing to compare with, since 0 would claim a clean set. */
const found = (value: number, rows: number | null): string => (rows === null ? '–' : count(value));

export function CountsTable({ tasks }: Pick<Summary, 'tasks'>): ReactNode {
  return (
    <Table
      label="Duplicates by task"
      titles={[
        'Task',
        '#Test rows',
        '#Training rows',
        '#In train',
        '#Of those exact',
        '#In validation',
        '#Sharing a field',
        '#Repeats',
      ]}
    >
      {tasks.map(({ name, testRows, trainRows, fieldCount, ...counts }) => (
        <tr key={name}>
          <th scope="row" className="unbroken">
            {name}
          </th>
          {[
            count(testRows),
            found(trainRows ?? 0, trainRows),
            found(counts.duplicates, trainRows),
            found(counts.exact, trainRows),
            found(counts.validationDuplicates, counts.validationRows),
            found(counts.sharedFields, fieldCount > 1 ? trainRows : null),
            found(counts.repeats, fieldCount > 0 ? testRows : null),
          ].map((cell, at) => (
            <td key={at} className="number">
              {cell}
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}

export function ScansTable({ scans }: Pick<Summary, 'scans'>): ReactNode {
  return (
    <Table
      label="Corpus scans"
      titles={['Corpus', 'Task', '#Likely contaminated', '#Overlapping', '#Possible', 'Canary']}
    >
      {scans.flatMap(({ corpus, canaryFound, tasks }) =>
        tasks.map(({ name, contaminated, overlap, possible }) => (
          <tr key={JSON.stringify([corpus, name])}>
            <th scope="row">{corpus}</th>
            <td>{name}</td>
            <td className="number">{count(contaminated)}</td>
            <td className="number">{count(overlap)}</td>
            <td className="number">{count(possible)}</td>
            <td>{canaryFound ? <Tag tone="bad">found</Tag> : 'not found'}</td>
          </tr>
        )),
      )}
    </Table>
  );
}
