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
  // A class that is left out is no longer among those found, but its box must stay.
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const doubtful = found.filter(({ isDoubtful }) => isDoubtful).map(({ name }) => name);
  const added = typed.split('\n').map((line) => line.trim());
  const used = found.filter(({ name, rows }) => rows > 0 && !leftOut.includes(name));
  const names = [...new Set([...used.map(({ name }) => name), ...added.filter(Boolean)])];
  return (
    <>
      <p>
        Participants must know the classes, so their names become public. The numbers of rows stay
        hidden, but a baseline’s score tells the largest. If you see a misspelling, mend the file
        and give it again.
      </p>
      <ul className="classes" aria-label="Classes">
        {names.map((name) => (
          <li key={name}>
            <code>{name}</code>{' '}
            <small>{counted(found.find((one) => one.name === name)?.rows ?? 0, 'row')}</small>
          </li>
        ))}
      </ul>
      {[...new Set([...doubtful, ...leftOut])].sort().map((name) => (
        <Checkbox
          key={name}
          label={`${name} means “no label”, so its rows are not scored`}
          checked={leftOut.includes(name)}
          onChange={({ target }) => {
            setLeftOut(target.checked ? [...leftOut, name] : leftOut.filter((one) => one !== name));
            if (confirmed) onConfirm(undefined);
          }}
        />
      ))}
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
