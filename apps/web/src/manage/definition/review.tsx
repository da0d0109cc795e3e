import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { Message } from '../../ui/message.js';
import { ProblemsNote } from '../../ui/problems.js';

interface Props {
  dryRun: Schemas['Import'];
  /** The words on the button that confirms. */
  action: string;
  isPending: boolean;
  onConfirm: () => void;
  onCancel: () => void;
}

/** What a dry run found that a push would change. */
export function Review({ dryRun, action, isPending, onConfirm, onCancel }: Props): ReactNode {
  const changes = dryRun.changes.filter(({ severity }) => severity === 'change');
  const irreversible = dryRun.changes.filter(({ severity }) => severity === 'irreversible');
  // `warnings` has those about the files too, and repeats the irreversible changes.
  const warnings = dryRun.warnings.filter(
    ({ message }) => !irreversible.some((change) => change.message === message),
  );
  return (
    <section className="card stacked review" aria-label="What would change">
      <h2>What would change</h2>
      <p role="status">
        {isPending ? 'A worker is making the push.' : 'Nothing has been pushed yet.'}{' '}
        {dryRun.changes.length === 0 && 'No setting, date, label or download would change.'}
      </p>
      <ProblemsNote tone="bad" title="This cannot be undone" problems={irreversible} />
      <ProblemsNote title="Warnings" problems={warnings} />
      {changes.length > 0 && (
        <ul>
          {changes.map(({ message }) => (
            <li key={message}>
              <Message text={message} />
            </li>
          ))}
        </ul>
      )}
      <div className="row">
        <button
          type="button"
          className="primary"
          aria-disabled={isPending}
          onClick={isPending ? undefined : onConfirm}
        >
          {action}
        </button>
        {!isPending && (
          <button type="button" onClick={onCancel}>
            Cancel
          </button>
        )}
      </div>
    </section>
  );
}
