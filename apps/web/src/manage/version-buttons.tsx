import { dataOf, type Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { api } from '../api.js';
import { useBenchmark, type Phase } from '../benchmark/use-benchmark.js';
import { DialogButton } from '../ui/action-button.js';
import { Input, type Typed } from '../ui/form.js';
import { counted } from '../ui/format.js';

export type Version = Schemas['VersionList']['versions'][number];

interface Props {
  phase: Phase;
  of: Version;
}

export function SwitchButton({ phase, of, live }: Props & { live: number }): ReactNode {
  const { version, unfit } = of;
  const params = { path: { slug: useBenchmark().slug, version }, query: { phase: phase.name } };
  const label = version < live ? 'Roll back' : 'Switch';
  return (
    <DialogButton
      label={label}
      title={`${label} to version ${version}?`}
      send={() =>
        dataOf(api.POST('/api/v1/benchmarks/{slug}/versions/{version}/switch', { params }))
      }
    >
      <p>
        The boards of the phase {phase.name} will show the scores of version {version} at once. You
        can go back to version {live}.
      </p>
      {unfit > 0 && (
        <p className="note warn">
          {counted(unfit, 'entry', 'entries')} cannot be scored on it, and will leave the board.
        </p>
      )}
      {phase.reveal.count > 0 && (
        <p className="note warn">
          This phase has been revealed, so the revealed entries’ scores on these labels become
          public too. Going back does not take them back.
        </p>
      )}
    </DialogButton>
  );
}

export function PurgeButton({ phase, of, onSend }: Props & { onSend: () => void }): ReactNode {
  const { version } = of;
  const path = { slug: useBenchmark().slug, version };
  const send = (typed: Typed): Promise<unknown> => {
    onSend();
    const params = { path, query: { phase: phase.name, confirm: typed('confirm') } };
    return dataOf(api.DELETE('/api/v1/benchmarks/{slug}/versions/{version}', { params }));
  };
  return (
    <DialogButton
      label="Purge"
      title={`Purge version ${version}?`}
      action="Purge for good"
      send={send}
    >
      <p>
        This deletes its labels, its scores, and any submission that was judged on no other version.
        If the last push made it, the site also loses that push’s definition and files.{' '}
        <strong>This cannot be undone.</strong>
      </p>
      <Input
        label={`Type ${version} to confirm`}
        name="confirm"
        required
        pattern={String(version)}
        autoComplete="off"
      />
    </DialogButton>
  );
}
