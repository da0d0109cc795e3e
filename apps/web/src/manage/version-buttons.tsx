import { dataOf } from '@holdout/client';
import { useState, type ReactNode } from 'react';
import { api } from '../api.js';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { DialogButton } from '../ui/action-button.js';
import { counted } from '../ui/format.js';
import { Loading } from '../ui/loaded.js';
import { ProblemsNote } from '../ui/problems.js';
import { DestroyButton } from './destroy-button.js';
import { usePreview, type Switch } from './use-preview.js';

/** A switch is confirmed even if it brings no warning, so its dialog takes them from the preview. */
export function SwitchButton(props: Switch): ReactNode {
  const { phase, of, live } = props;
  const { version, unfit } = of;
  const params = { path: { slug: useBenchmark().slug, version }, query: { phase: phase.name } };
  const [wasOpened, setOpened] = useState(false);
  const { data: preview, isLoading } = usePreview(props, wasOpened);
  const label = version < live ? 'Roll back' : 'Switch';
  return (
    <DialogButton
      label={label}
      title={`${label} to version ${version}?`}
      onOpen={() => setOpened(true)}
      warnings={preview?.warnings}
      send={(_, header) =>
        dataOf(
          api.POST('/api/v1/benchmarks/{slug}/versions/{version}/switch', {
            params: { ...params, header },
          }),
        )
      }
    >
      <p>
        The boards of the phase {phase.name} will use version {version} in place of version {live}.
      </p>
      {unfit > 0 && (
        <p className="note warn">
          {counted(unfit, 'entry', 'entries')} cannot be scored on it, and will leave the board.
        </p>
      )}
      {isLoading && <Loading />}
      <ProblemsNote tone="bad" title="A switch would be refused" problems={preview?.problems} />
    </DialogButton>
  );
}

export function PurgeButton({
  phase,
  of,
  onSend,
}: Omit<Switch, 'live'> & { onSend: () => void }): ReactNode {
  const { version } = of;
  const path = { slug: useBenchmark().slug, version };
  const destroy = (): Promise<unknown> => {
    onSend();
    const params = { path, query: { phase: phase.name, confirm: String(version) } };
    return dataOf(api.DELETE('/api/v1/benchmarks/{slug}/versions/{version}', { params }));
  };
  return (
    <DestroyButton
      verb="Purge"
      title={`Purge version ${version}?`}
      name={String(version)}
      destroy={destroy}
    >
      <p>
        This deletes its labels, its scores, and any submission that was judged on no other version.
        If the last push made it, the site also loses that push’s definition and files.
      </p>
    </DestroyButton>
  );
}
