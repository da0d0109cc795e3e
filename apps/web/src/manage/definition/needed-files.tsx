import type { ReactNode } from 'react';
import { FileDrop } from '../../ui/file-drop.js';
import { bytes, counted } from '../../ui/format.js';
import { Table } from '../../ui/table.js';
import { Tag } from '../../ui/tag.js';
import {
  NOTHING_CHOSEN,
  withDropped,
  type Chosen,
  type Needed,
  type Plan,
} from './chosen-files.js';
import { FileButton } from './file-button.js';
import type { Given } from './folders.js';

const USES: Record<Needed['uses'][number], string> = {
  gold: 'hidden labels',
  'leave-out': 'hidden list of examples that are not scored',
  download: 'public download',
  page: 'public page',
  program: 'scoring program',
  sample: 'sample submission for the scoring program',
  train: 'training data for the leakage audit',
  validation: 'validation data for the leakage audit',
  inputs: 'test inputs for the leakage audit',
};

function listed(files: Given[]): string {
  const names = files.slice(0, 8).map(({ path }) => path);
  return (
    names.join(', ') +
    (files.length > names.length ? ` and ${files.length - names.length} more` : '')
  );
}

interface Props {
  plan: Plan;
  chosen: Chosen;
  onChange: (chosen: Chosen) => void;
}

export function NeededFiles({ plan, chosen, onChange }: Props): ReactNode {
  const give = (path: string, given: Given): void =>
    onChange({ ...chosen, own: new Map(chosen.own).set(path, given) });
  return (
    <>
      <FileDrop
        label="Labels and downloads"
        files={chosen.dropped}
        onChange={(dropped) => onChange(withDropped(plan, chosen, dropped))}
      />
      <Table
        label="Needed files"
        className="roomy"
        titles={['In the definition', 'What goes in', 'Actions']}
      >
        {plan.rows.map((row) => (
          <tr key={`${row.role} ${row.path}`}>
            <th scope="row">
              <code>{row.path}</code>
              <small className="aside">
                {row.uses.map((use) => USES[use]).join('; ')}
                {row.role === 'audit' && ', optional'}
              </small>
            </th>
            <td>
              <Source {...row} />
            </td>
            <td className="row-actions">
              <FileButton onFile={(file) => give(row.path, { path: file.name, file })}>
                Choose<span className="unseen"> a file for {row.path}</span>
              </FileButton>
              {row.mayBeFolder && (
                <FileButton onFolder={(folder) => give(row.path, folder)}>
                  Folder<span className="unseen"> for {row.path}</span>
                </FileButton>
              )}
            </td>
          </tr>
        ))}
      </Table>
      {plan.unused.length > 0 && (
        <p className="note warn" role="status">
          <strong>Not matched, and so not sent:</strong> {listed(plan.unused)}. If one of these is
          meant for a path above, choose it in that row.
        </p>
      )}
      {chosen !== NOTHING_CHOSEN && (
        <button type="button" onClick={() => onChange(NOTHING_CHOSEN)}>
          Clear my files
        </button>
      )}
    </>
  );
}

function Source({ picked, rivals, held, bundled }: Plan['rows'][number]): ReactNode {
  if (picked) {
    return (
      <>
        <Tag tone="info">yours</Tag> {picked.path}{' '}
        <small>
          {'file' in picked
            ? bytes(picked.file.size)
            : `a folder of ${counted(picked.files.length, 'file')}`}
        </small>
      </>
    );
  }
  if (rivals) {
    return (
      <>
        <Tag tone="bad">ambiguous</Tag> {listed(rivals)}{' '}
        {rivals.length > 1 ? 'fit equally well.' : 'fits another path too.'}
      </>
    );
  }
  if (bundled) {
    return (
      <>
        <Tag tone="info">imported</Tag> From the bundle
      </>
    );
  }
  return held ? (
    <>
      <Tag>kept</Tag> The file of the last push
    </>
  ) : (
    <Tag tone="warn">missing</Tag>
  );
}
