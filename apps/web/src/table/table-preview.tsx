import './table.css';
import type { Schemas } from '@holdout/client';
import { Fragment, type ReactNode } from 'react';
import { Table } from '../ui/table.js';

interface Props {
  table: Schemas['PaperTable'];
  /** Of its rows. */
  ids: string[];
  onChange: (ids: string[]) => void;
}

/** The table as the server laid it out, with buttons that order and remove its rows. */
export function TablePreview({ table, ids, onChange }: Props): ReactNode {
  const { header, subheader = [], rows, caption, notes = [] } = table;
  const titles = header.map((title, at) => (
    <th scope="col" className={at > 0 ? 'number' : undefined}>
      {title} {subheader[at] && <small className="aside">{subheader[at]}</small>}
    </th>
  ));
  const tools = (
    <th scope="col">
      <span className="unseen">Change the row</span>
    </th>
  );
  return (
    <>
      <Table label="Table for a paper" className="paper" titles={[...titles, tools]}>
        {rows.map(([first, ...cells], at) => {
          const [name, others] = [first as string, ids.toSpliced(at, 1)];
          return (
            <tr key={ids[at]}>
              <th scope="row">{name}</th>
              {cells.map((cell, column) => (
                <td key={column} className="number">
                  {typeof cell === 'string' ? cell : <Figures figures={[cell].flat()} />}
                </td>
              ))}
              <td className="number">
                <button
                  aria-label={`Move ${name} up`}
                  disabled={at === 0}
                  onClick={() => onChange(others.toSpliced(at - 1, 0, ids[at]))}
                >
                  ↑
                </button>{' '}
                <button aria-label={`Remove ${name}`} onClick={() => onChange(others)}>
                  ×
                </button>
              </td>
            </tr>
          );
        })}
      </Table>
      {[caption, ...notes].map((text) => (
        <p key={text} className="legend">
          {text}
        </p>
      ))}
    </>
  );
}

function Figures({ figures }: { figures: Schemas['Figure'][] }): ReactNode {
  const spreads = figures.flatMap(({ spread }) => spread ?? []);
  return (
    <>
      {figures.map(({ figure, bold, mark }, at) => (
        <Fragment key={at}>
          {at > 0 && '/'}
          {bold ? <strong>{figure}</strong> : figure}
          {mark && <sup>{mark}</sup>}
        </Fragment>
      ))}
      {spreads.length > 0 && (
        <small className="aside">{figures.map(({ spread = '–' }) => spread).join(' / ')}</small>
      )}
    </>
  );
}
