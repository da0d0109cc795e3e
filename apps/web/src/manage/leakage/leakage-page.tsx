import './leakage.css';
import { auditedVersion, dataOf, isUnfinished, LEAKAGE, type AuditParams } from '@holdout/client';
import type { ReactNode } from 'react';
import { api } from '../../api.js';
import { CountsTable, ScansTable } from '../../benchmark/leakage-tables.js';
import { PhaseTrackPicker } from '../../benchmark/phase-track-picker.js';
import { usePublishedLeakage } from '../../benchmark/published-leakage.js';
import { phaseOf, useBenchmark, type Phase } from '../../benchmark/use-benchmark.js';
import { ActionButton } from '../../ui/action-button.js';
import { Copyable } from '../../ui/copyable.js';
import { Select } from '../../ui/form.js';
import { shellWord } from '../../ui/format.js';
import { Empty, Loaded } from '../../ui/loaded.js';
import { ProblemsNote } from '../../ui/problems.js';
import { Time } from '../../ui/time.js';
import { Title } from '../../ui/title.js';
import { useUrlState } from '../../ui/url-state.js';
import { useVersions } from '../use-versions.js';
import type { Version } from '../use-preview.js';
import { CleanPart } from './clean-part.js';
import { TaskReport } from './task-report.js';
import { useLeakage, type Leakage } from './use-leakage.js';

export function Component(): ReactNode {
  const benchmark = useBenchmark();
  const [url] = useUrlState();
  const phase = phaseOf(benchmark, url.phase);
  return (
    <>
      <Title parts={['Leakage', benchmark.title]} />
      <p className="muted">
        Test examples that are also in the training data make scores too good. An audit finds them,
        and removes nothing.
      </p>
      <Loaded query={useVersions(phase)}>
        {({ versions }) => <Audit key={phase.name} {...{ phase, versions }} />}
      </Loaded>
    </>
  );
}

function Audit({ phase, versions }: { phase: Phase; versions: Version[] }): ReactNode {
  const [url, set] = useUrlState();
  const { slug, phases } = useBenchmark();
  const { version } =
    versions.find((one) => `${one.version}` === url.version) ?? auditedVersion(versions) ?? phase;
  const params = { path: { slug, version }, query: { phase: phase.name } };
  const scan = `holdout audit --benchmark DIR${phases.length > 1 ? ` --phase ${shellWord(phase.name)}` : ''} --corpus PATH --send "Name of the corpus"`;
  return (
    <>
      <div className="toolbar">
        <PhaseTrackPicker />
        {versions.length > 1 && (
          <Select
            label="Version"
            value={version}
            options={versions.map((one) => [
              `${one.version}`,
              `${one.version}${one.isLive ? ' (live)' : ''}`,
            ])}
            onChange={({ target }) => set({ version: target.value })}
          />
        )}
      </div>
      <Loaded query={useLeakage(params)}>
        {(leakage) => (
          <>
            <State {...{ leakage, params }} />
            {leakage.tasks.length > 0 && (
              <>
                <CountsTable
                  tasks={leakage.tasks.map(({ name, fields, counts }) => ({
                    name,
                    fieldCount: fields.length,
                    ...counts,
                  }))}
                />
                <TaskReport {...{ leakage, params }} />
              </>
            )}
            <section>
              <h2>Pretraining corpora</h2>
              {leakage.scans.length > 0 && <ScansTable scans={leakage.scans} />}
              <p>Scan a corpus on the machine that has it. Only the flagged ids are sent here.</p>
              <Copyable text={scan} what="the command" />
            </section>
            {(leakage.tasks.length > 0 || leakage.scans.length > 0) && (
              <>
                <CleanPart {...{ leakage, params, phase, versions }} />
                <Publishing {...{ leakage, params, phase }} />
              </>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

interface Props {
  leakage: Leakage;
  params: AuditParams;
}

function State({ leakage, params }: Props): ReactNode {
  const { status, finishedAt, problems, warnings } = leakage;
  if (isUnfinished(leakage))
    return (
      <p className="note info" role="status">
        The audit is {status}.
      </p>
    );
  return (
    <>
      {status === 'none' && (
        <Empty>
          This version has not been audited. A push starts an audit if a task names its{' '}
          <code>train</code> file. Without one, an audit finds repeats and checks the set itself.
        </Empty>
      )}
      <ProblemsNote tone="bad" title="The audit did not finish." problems={problems} />
      <ProblemsNote problems={warnings} />
      <div className="row">
        <ActionButton
          label={status === 'none' ? 'Run the audit' : 'Run the audit again'}
          act={() => dataOf(api.POST(LEAKAGE, { params }))}
        />
        {status === 'audited' && finishedAt && (
          <small>
            Audited <Time at={finishedAt} />
          </small>
        )}
      </div>
    </>
  );
}

function Publishing({
  leakage: { published },
  params,
  phase,
}: Props & { phase: Phase }): ReactNode {
  const { version } = params.path;
  // The About page has the counts of the live version, or of the one that it was cleaned from.
  const shown = usePublishedLeakage(phase.name).data;
  const where =
    shown?.summary?.version === version
      ? 'The counts are on the About page, with no id or text.'
      : `The counts are not on the About page, since version ${version} is not live. They appear there when you switch to it.`;
  const body = { published: !published };
  return (
    <section>
      <h2>In public</h2>
      <p>
        {published
          ? shown && `${where} A new audit or scan hides them again.`
          : `The public sees nothing of this. You can put the counts, with no id or text, on the About page${version === phase.version ? '' : ', for when this version is live'}.`}
      </p>
      <ActionButton
        label={published ? 'Hide the counts' : 'Publish the counts'}
        act={() => dataOf(api.PUT(`${LEAKAGE}/published`, { params, body }))}
      />
    </section>
  );
}
