import { useState, type ReactNode } from 'react';
import { Checkbox, TextArea } from '../../ui/form.js';
import { count, counted } from '../../ui/format.js';
import type { Report } from './use-proposal.js';

interface Props {
  found: Report['classes'];
  confirmed?: string[];
  /** The classes are those of a proposal that is being replaced. */
  isStale: boolean;
  onConfirm: (classes?: string[]) => void;
}

/** The classes are read from the hidden labels, so the organiser confirms that they may be public. */
export function Classes({ found, confirmed, isStale, onConfirm }: Props): ReactNode {
  const [typed, setTyped] = useState('');
  const added = typed.split('\n').map((line) => line.trim());
  const used = found.filter(({ rows }) => rows > 0);
  const names = [...new Set([...used.map(({ name }) => name), ...added.filter(Boolean)])];
  return (
    <>
      <p>
        Participants must know the classes, so their names become public. The numbers of rows stay
        hidden. If you see a misspelling, mend the file and give it again.
      </p>
      <ul className="classes" aria-label="Classes">
        {names.map((name) => (
          <li key={name}>
            <code>{name}</code>{' '}
            <small>{counted(found.find((one) => one.name === name)?.rows ?? 0, 'row')}</small>
          </li>
        ))}
      </ul>
      <details>
        <summary>Add classes that no row has</summary>
        <TextArea
          label="More classes"
          hint="One on each line."
          rows={3}
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            if (confirmed) onConfirm(undefined);
          }}
        />
      </details>
      <Checkbox
        label={`These ${count(names.length)} classes may be public`}
        checked={confirmed !== undefined}
        disabled={isStale && !confirmed}
        onChange={({ target }) => onConfirm(target.checked ? names : undefined)}
      />
    </>
  );
}
