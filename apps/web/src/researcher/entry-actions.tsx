import { dataOf, isUnfinished } from '@holdout/client';
import type { ReactNode } from 'react';
import { api } from '../api.js';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { type Submission } from '../entry/use-submission.js';
import { organises, useViewer } from '../shell/viewer.js';
import { ActionButton, DialogButton } from '../ui/action-button.js';
import type { AskFirst } from '../ui/ask-first.js';
import type { Send } from '../ui/form.js';
import { declaredChanges, DeclaredInputs, NameFields } from './entry-fields.js';
import { OwnFields } from './own-fields.js';

type Change = Partial<
  Pick<Submission, 'name' | 'description' | 'private' | 'anonymous' | 'final' | 'fields'>
>;

interface Props {
  entry: Submission;
  /** Whether it is the reader's own team's, whose anonymity is theirs to choose. */
  isOwn?: boolean;
}

/** The actions for an entry that is on the board, or is waiting to be scored. */
export function EntryActions({ entry, isOwn }: Props): ReactNode {
  const { id, name, description, declared, anonymous, final, baseline } = entry;
  const { data: viewer } = useViewer();
  const { fields = [] } = useBenchmark();
  const isScored = entry.status === 'scored';
  if (entry.withdrawn || !(isScored || isUnfinished(entry))) return null;
  if (baseline && !organises(viewer, entry.benchmark)) return null;
  const path = { id };
  const change = (body: Change, header: AskFirst): Promise<unknown> =>
    dataOf(api.PATCH('/api/v1/submissions/{id}', { params: { path, header }, body }));
  const button = (label: string, body: Change): ReactNode => (
    <ActionButton label={label} title={`Change “${name}”?`} act={(ask) => change(body, ask)} />
  );
  // Only what was edited is sent, so that the audit log names no other field.
  const edit: Send = (typed, header) => {
    const body: Change = declaredChanges(declared, typed);
    for (const key of ['name', 'description'] as const) {
      if (typed(key) !== entry[key]) body[key] = typed(key);
    }
    for (const { name: field } of fields) {
      const answer = typed(`field.${field}`);
      if (answer !== (entry.fields?.[field] ?? ''))
        body.fields = { ...body.fields, [field]: answer };
    }
    return change(body, header);
  };
  return (
    <div className="row">
      {button(entry.private ? 'Publish' : 'Make private', { private: !entry.private })}
      {isOwn && button(anonymous ? 'Show the team' : 'Anonymise', { anonymous: !anonymous })}
      {isScored && !baseline && button(final ? 'Unselect' : 'Select as final', { final: !final })}
      <DialogButton label="Edit" title={`Edit “${name}”`} action="Save" send={edit}>
        <NameFields name={name} description={description} />
        <OwnFields fields={fields} answers={entry.fields ?? {}} isBaseline={baseline} />
        <DeclaredInputs declared={declared} />
      </DialogButton>
      <ActionButton
        label="Withdraw…"
        title={`Withdraw “${name}”?`}
        action="Withdraw"
        act={(header) =>
          dataOf(api.POST('/api/v1/submissions/{id}/withdrawal', { params: { path, header } }))
        }
      />
    </div>
  );
}
