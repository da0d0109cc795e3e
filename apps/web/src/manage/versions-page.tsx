import type { Schemas } from '@holdout/client';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { PhaseTrackPicker } from '../benchmark/phase-track-picker.js';
import { phaseOf, useBenchmark, type Phase } from '../benchmark/use-benchmark.js';
import { useViewer } from '../shell/viewer.js';
import { count, counted } from '../ui/format.js';
import { Loaded } from '../ui/loaded.js';
import { Table } from '../ui/table.js';
import { Tag } from '../ui/tag.js';
import { Time } from '../ui/time.js';
import { Title } from '../ui/title.js';
import { useUrlState } from '../ui/url-state.js';
import type { Version } from './use-preview.js';
import { useVersions } from './use-versions.js';
import { PurgeButton, SwitchButton } from './version-buttons.js';
import { VersionPreview } from './version-preview.js';

export function Component(): ReactNode {
  const benchmark = useBenchmark();
  const [url] = useUrlState();
  const phase = phaseOf(benchmark, url.phase);
  const query = useVersions(phase);
  return (
    <>
      <Title parts={['Versions', benchmark.title]} />
      <p className="muted">
        A <Link to="../definition">push</Link> that changes labels, metrics, seeds or tracks makes a
        version. Every entry is rescored on it, and the board stays as it is until you switch.
      </p>
      <div className="toolbar">
        <PhaseTrackPicker phaseOnly />
      </div>
      <Loaded query={query}>
        {({ versions }) => <Versions key={phase.name} {...{ phase, versions }} />}
      </Loaded>
    </>
  );
}

function Versions(props: { phase: Phase } & Pick<Schemas['VersionList'], 'versions'>): ReactNode {
  const { phase, versions } = props;
  const isAdmin = useViewer().data?.user?.isAdmin;
  const [chosen, choose] = useState<number>();
  const live = versions.find(({ isLive }) => isLive)?.version ?? phase.version;
  const previewed = versions.find(({ version, isLive }) => version === chosen && !isLive);
  return (
    <>
      <Table label="Versions" titles={['Version', 'Actions', 'Scored', '#No longer fit', 'Pushed']}>
        {versions.toReversed().map((one) => (
          <tr key={one.version}>
            <th scope="row">
              {one.version} {one.isLive && <Tag tone="good">live</Tag>}
              {one.leftOut > 0 && (
                <small className="aside">leaves out {counted(one.leftOut, 'example')}</small>
              )}
            </th>
            <td className="row-actions">
              {!one.isLive && (
                <>
                  <button
                    type="button"
                    aria-expanded={one === previewed}
                    onClick={() => choose(one === previewed ? undefined : one.version)}
                  >
                    Preview
                  </button>
                  {one.waiting === 0 && <SwitchButton {...{ phase, live }} of={one} />}
                  {isAdmin && (
                    <PurgeButton phase={phase} of={one} onSend={() => choose(undefined)} />
                  )}
                </>
              )}
            </td>
            <td>
              <Progress {...one} />
            </td>
            <td className="number">{count(one.unfit)}</td>
            <td>
              <Time at={one.createdAt} />
            </td>
          </tr>
        ))}
      </Table>
      {previewed && <VersionPreview {...{ phase, live }} of={previewed} />}
    </>
  );
}

function Progress({ scored, waiting, unfit }: Version): ReactNode {
  if (waiting === 0) return count(scored);
  const done = scored + unfit;
  return (
    <label className="row">
      <progress value={done} max={done + waiting} />
      Rescoring: {count(done)} of {count(done + waiting)}
    </label>
  );
}
