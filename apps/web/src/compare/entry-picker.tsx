import { toldApart } from '@holdout/formats/tables';
import { useDeferredValue, useState, type ReactNode } from 'react';
import { useBoard } from '../board/use-board.js';
import { useScoreView } from '../entry/use-score-view.js';
import { useSubmission } from '../entry/use-submission.js';
import { Input, Select, type Option } from '../ui/form.js';
import { count, score } from '../ui/format.js';
import { ErrorNote } from '../ui/loaded.js';

const OFFERED = 50;

interface Props {
  label: string;
  /** Of the chosen entry. */
  id?: string;
  onChoose: (id: string) => void;
}

export function EntryPicker({ label, id = '', onChoose }: Props): ReactNode {
  const [typed, setTyped] = useState('');
  const search = useDeferredValue(typed.trim()) || undefined;
  const { data: board, error } = useBoard({ entries: 'all', limit: OFFERED, search });
  const ids = board?.entries.map(({ submissionId }) => submissionId) ?? [];
  const labels = board?.entries.map(
    ({ name, team, score: { median } }) =>
      `${name} (${team.name}), ${score(median, board.precision)}`,
  );
  const offered = toldApart(labels ?? [], (at) => ids[at].slice(0, 8)).map((words, at): Option => [
    ids[at],
    words,
  ]);
  // The chosen entry may be missing from the list, if it is private or on a later page.
  const isElsewhere = board !== undefined && !ids.includes(id);
  const chosen = useSubmission(isElsewhere ? id : '', useScoreView()).data;
  const total = board?.total ?? 0;
  return (
    <div className="form">
      {(total > OFFERED || typed) && (
        <Input
          label={`Search for ${label[0].toLowerCase()}${label.slice(1)}`}
          type="search"
          maxLength={100}
          hint={`The list has the first ${Math.min(total, OFFERED)} of ${count(total)}.`}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      )}
      <Select
        label={label}
        value={id}
        options={[
          ['', 'Choose…'],
          ...(chosen ? [[id, `${chosen.name} (${chosen.shownAs})`] as Option] : []),
          ...offered,
        ]}
        onChange={({ target }) => onChoose(target.value)}
      />
      {error && <ErrorNote error={error} />}
    </div>
  );
}
