import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { FileDrop, type Picked } from '../../ui/file-drop.js';
import { bytes } from '../../ui/format.js';
import { Head, Table } from '../../ui/table.js';
import { Tag } from '../../ui/tag.js';
import { FileButton } from './file-button.js';
import { matchFiles } from './match-files.js';

type Needed = Schemas['DefinitionCheck']['files'][number];

const ROLES: Record<Needed['role'], string> = {
  gold: 'hidden labels',
  download: 'public download',
  audit: 'for the leakage audit, optional',
};

export interface Chosen {
  dropped: Picked[];
  /** Files that were given for one path each. They win over the dropped ones. */
  own: ReadonlyMap<string, Picked>;
}

export const NOTHING_CHOSEN: Chosen = { dropped: [], own: new Map() };

export interface Plan {
  rows: (Needed & { picked?: Picked; rivals?: Picked[] })[];
  unused: Picked[];
}

export function planOf(needed: Needed[], { dropped, own }: Chosen): Plan {
  const { matched, ambiguous, unused } = matchFiles(
    needed.map(({ path }) => path),
    dropped,
  );
  const rows = needed.map((file) =>
    own.has(file.path)
      ? { ...file, picked: own.get(file.path) }
      : { ...file, picked: matched.get(file.path), rivals: ambiguous.get(file.path) },
  );
  const unneeded = [...own].filter(([path]) => !needed.some((file) => file.path === path));
  return { rows, unused: [...unused, ...unneeded.map(([, picked]) => picked)] };
}

function listed(files: Picked[]): string {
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
  const give = (path: string, file: File): void =>
    onChange({ ...chosen, own: new Map(chosen.own).set(path, { path: file.name, file }) });
  return (
    <>
      <FileDrop
        label="Labels and downloads"
        files={chosen.dropped}
        onChange={(dropped) => onChange({ ...NOTHING_CHOSEN, dropped })}
      />
      <Table label="Needed files" className="roomy">
        <Head titles={['In the definition', 'What goes in', 'Actions']} />
        <tbody>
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
                <FileButton onFile={(file) => give(row.path, file)}>
                  Choose<span className="unseen"> a file for {row.path}</span>
                </FileButton>
              </td>
            </tr>
          ))}
        </tbody>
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

function Source({ picked, rivals, held }: Plan['rows'][number]): ReactNode {
  if (picked) {
    return (
      <>
        <Tag tone="info">yours</Tag> {picked.path} <small>{bytes(picked.file.size)}</small>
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
  return held ? (
    <>
      <Tag>kept</Tag> The file of the last push
    </>
  ) : (
    <Tag tone="warn">missing</Tag>
  );
}
