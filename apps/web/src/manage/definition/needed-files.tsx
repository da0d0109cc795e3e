import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { FileDrop, type Picked } from '../../ui/file-drop.js';
import { bytes, counted } from '../../ui/format.js';
import { Table } from '../../ui/table.js';
import { Tag } from '../../ui/tag.js';
import { FileButton } from './file-button.js';
import { matchGiven, type Given } from './folders.js';

type Needed = Schemas['DefinitionCheck']['files'][number];

const ROLES: Record<Needed['role'], string> = {
  gold: 'hidden labels',
  download: 'public download',
  page: 'public page',
  program: 'scoring program or its sample',
  audit: 'for the leakage audit, optional',
};

export interface Chosen {
  dropped: Picked[];
  /** Files that were given for one path each. They win over the dropped ones. */
  own: ReadonlyMap<string, Given>;
}

export const NOTHING_CHOSEN: Chosen = { dropped: [], own: new Map() };

export interface Plan {
  rows: (Needed & { mayBeFolder: boolean; picked?: Given; rivals?: Given[] })[];
  unused: Given[];
}

export function planOf(needed: Needed[], { dropped, own }: Chosen): Plan {
  const hasProgram = needed.some(({ role }) => role === 'program');
  const files = needed.map((file) => ({
    ...file,
    mayBeFolder: file.role === 'program' || (file.role === 'gold' && hasProgram),
  }));
  const { matched, ambiguous, unused } = matchGiven(
    files.map(({ path }) => path),
    files.filter(({ mayBeFolder }) => mayBeFolder).map(({ path }) => path),
    dropped,
  );
  const rows = files.map((file) =>
    own.has(file.path)
      ? { ...file, picked: own.get(file.path) }
      : { ...file, picked: matched.get(file.path), rivals: ambiguous.get(file.path) },
  );
  const unneeded = [...own].filter(([path]) => !needed.some((file) => file.path === path));
  return { rows, unused: [...unused, ...unneeded.map(([, picked]) => picked)] };
}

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
        onChange={(dropped) => onChange({ ...NOTHING_CHOSEN, dropped })}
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
              <small className="aside">{ROLES[row.role]}</small>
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
