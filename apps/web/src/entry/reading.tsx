import type { ReactNode } from 'react';
import { counted } from '../ui/format.js';
import { Problems, type Problem } from '../ui/problems.js';
import { Table } from '../ui/table.js';
import type { Submission } from './use-submission.js';

export const columnWords = (column: string | number): string =>
  typeof column === 'number' ? `number ${column}` : column;

const isColumnAssumed = ({ code }: Problem): boolean => code === 'column-assumed';

export const hasColumnAssumed = ({ warnings }: Submission): boolean =>
  warnings.some(isColumnAssumed);

/** All but those that `ColumnAssumed` shows. */
export const otherWarnings = ({ warnings }: Submission): Problem[] =>
  warnings.filter((one) => !isColumnAssumed(one));

/** Stands above the score, which may be that of the wrong column. */
export function ColumnAssumed({ entries }: { entries: Submission[] }): ReactNode {
  const doubts = entries.flatMap(({ warnings }) => warnings.filter(isColumnAssumed));
  if (doubts.length === 0) return null;
  return (
    <div className="note bad loud" role="alert">
      <strong>Check the column before you use a score.</strong>
      <Problems problems={doubts} />
    </div>
  );
}

/** A longer list starts folded. */
const FEW = 10;

export function Reading({
  entry: { files = [], ignored = [] },
}: {
  entry: Pick<Submission, 'files' | 'ignored'>;
}): ReactNode {
  const columns = [...new Set(files.flatMap(({ column }) => column ?? []))].map(columnWords);
  return (
    <>
      {files.length > 0 && (
        <details open={files.length <= FEW}>
          <summary>
            {counted(files.length, 'file')} read
            {columns.length > 0 &&
              `, from the column${columns.length > 1 ? 's' : ''} ${columns.join(', ')}`}
          </summary>
          <Table
            label="Files read"
            titles={['File', 'Task', 'Seed', ...(columns.length > 0 ? ['Column'] : [])]}
          >
            {files.map(({ file, task, seed, column }, at) => (
              <tr key={at}>
                <td>
                  <code>{file}</code>
                </td>
                <td>{task}</td>
                <td>{seed || '–'}</td>
                {columns.length > 0 && (
                  <td>{column === undefined ? '–' : <code>{columnWords(column)}</code>}</td>
                )}
              </tr>
            ))}
          </Table>
        </details>
      )}
      <FileList names={ignored} what="ignored" />
    </>
  );
}

export function FileList({ names, what }: { names: string[]; what: string }): ReactNode {
  if (names.length === 0) return null;
  return (
    <details open={names.length <= FEW}>
      <summary>
        {counted(names.length, 'file')} {what}
      </summary>
      <ul>
        {names.map((file, at) => (
          <li key={at}>
            <code>{file}</code>
          </li>
        ))}
      </ul>
    </details>
  );
}
