import { useState, type ReactNode } from 'react';
import { columnWords } from '../entry/reading.js';
import type { Submission } from '../entry/use-submission.js';
import type { Picked } from '../ui/file-drop.js';
import { Select } from '../ui/form.js';

const ID = 'column-choice';

/** By task, the columns that could hold its predictions. */
type Candidates = Map<string, (string | number)[]>;

function candidatesIn(entries: Submission[]): Candidates {
  const found: Candidates = new Map();
  for (const { problems, warnings, files = [] } of entries) {
    for (const { file, columns = [] } of [...problems, ...warnings]) {
      if (columns.length === 0) continue;
      for (const { task } of files.filter((one) => one.file === file))
        found.set(task, [...new Set([...(found.get(task) ?? []), ...columns])]);
    }
  }
  return found;
}

interface Choice {
  /** What the choice is about. It ends when either changes. */
  files: Picked[];
  target: string;
  candidates: Candidates;
  /** The upload's `column.TASK` parts. */
  parts: Record<string, string>;
}

/**
 * Offers a choice for each task in which `entries`, the verdicts on these files, doubt the column.
 * It outlasts the doubt, which the next check no longer reports.
 */
export function useColumnChoice(
  files: Picked[],
  target: string,
  entries: Submission[],
): { parts: Choice['parts']; fieldset: ReactNode } {
  const [made, setMade] = useState<Choice>();
  const own = made?.files === files && made.target === target ? made : undefined;
  const candidates = new Map([...candidatesIn(entries), ...(own?.candidates ?? [])]);
  const parts = own?.parts ?? {};
  const choose = (task: string, column: string): void => {
    const next = Object.entries({ ...parts, [`column.${task}`]: column });
    setMade({
      files,
      target,
      candidates,
      parts: Object.fromEntries(next.filter(([, one]) => one)),
    });
  };
  const fieldset = candidates.size > 0 && (
    <div id={ID} className="note warn form" role="group" aria-labelledby={`${ID}-title`}>
      <strong id={`${ID}-title`}>Which column holds your model’s predictions?</strong>
      {[...candidates].map(([task, columns]) => (
        <Select
          key={task}
          label={`Column for ${task}`}
          value={parts[`column.${task}`] ?? ''}
          options={[
            ['', 'Choose…'],
            ...columns.map((one): [string, string] => [String(one), columnWords(one)]),
          ]}
          onChange={(event) => choose(task, event.target.value)}
        />
      ))}
    </div>
  );
  return { parts, fieldset };
}

/** Leads from a verdict to the choice in the form, if the form has one. */
export function ToColumnChoice({ entries }: { entries: Submission[] }): ReactNode {
  if (candidatesIn(entries).size === 0) return null;
  const focus = (): void => document.querySelector<HTMLElement>(`#${ID} select`)?.focus();
  return (
    <p className="row">
      <button type="button" onClick={focus}>
        Choose the column
      </button>
      {entries.some(({ status }) => status === 'scored') && (
        <small>If the wrong one was read, submit again, and withdraw this entry.</small>
      )}
    </p>
  );
}
