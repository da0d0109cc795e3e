import { dataOf, type Query } from '@holdout/client';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';
import { api, REFRESH_MS } from '../api.js';
import { phaseOf, useBenchmark } from '../benchmark/use-benchmark.js';
import { EntryTags } from '../entry/entry-tags.js';
import { whyNoScore, type Submission } from '../entry/use-submission.js';
import { EntryActions } from '../researcher/entry-actions.js';
import { ActionButton, DialogButton } from '../ui/action-button.js';
import { Input, Select, type Option } from '../ui/form.js';
import { score } from '../ui/format.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { LoggedRead } from '../ui/logged-read.js';
import { Pager, usePage } from '../ui/pager.js';
import { Table } from '../ui/table.js';
import { Time } from '../ui/time.js';
import { Title } from '../ui/title.js';
import { useUrlState } from '../ui/url-state.js';
import { PurgeEntry } from './purge-entry.js';

const STATUSES = ['queued', 'running', 'scored', 'rejected', 'failed', 'cancelled'];

export function Component(): ReactNode {
  const { slug, title, phases } = useBenchmark();
  const [url, set] = useUrlState();
  const { phase, status, flagged } = url;
  // The values are not checked here, since the server explains an unknown one.
  const filters = { phase, status, flagged, breakdowns: 'false' } as Query<'listSubmissions'>;
  const params = { path: { slug }, query: { ...filters, ...usePage() } };
  const query = useQuery({
    queryKey: ['all-submissions', params],
    queryFn: () => dataOf(api.GET('/api/v1/benchmarks/{slug}/submissions', { params })),
    refetchInterval: REFRESH_MS,
    placeholderData: keepPreviousData,
  });
  const filter = (key: string, label: string, options: Option[]): ReactNode => (
    <Select
      label={label}
      options={[['', 'Any'], ...options]}
      value={url[key] ?? ''}
      onChange={({ target }) => set({ [key]: target.value })}
    />
  );
  const records = `/api/v1/benchmarks/${slug}/records`;
  return (
    <>
      <Title parts={['Submissions', title]} />
      <div className="toolbar">
        {filter('status', 'Status', STATUSES)}
        {phases.length > 1 &&
          filter(
            'phase',
            'Phase',
            phases.map(({ name }) => name),
          )}
        {filter('flagged', 'Flags', [['true', 'Flagged or disqualified']])}
      </div>
      <Loaded query={query}>
        {({ submissions, total }) => (
          <>
            {submissions.length === 0 ? (
              <Empty>
                {(phase ?? status ?? flagged ?? total)
                  ? 'No submission matches.'
                  : 'No submissions yet.'}
              </Empty>
            ) : (
              <Rows label="Submissions" submissions={submissions} />
            )}
            <Pager total={total} />
          </>
        )}
      </Loaded>
      {phases.some(({ policy }) => policy.revealed) && <SealedFlags slug={slug} />}
      <h2>Records</h2>
      <p>
        <a download href={`${records}/results.csv?bom=true`}>
          results.csv
        </a>{' '}
        has teams, members, addresses and all scores, sealed ones too, so the audit log records each
        download.
      </p>
      <p>
        <a download href={`${records}/predictions.zip`}>
          predictions.zip
        </a>{' '}
        has every submission’s files as they were uploaded.
      </p>
    </>
  );
}

/** A flag would tell of a sealed score, so it takes a logged look. */
function SealedFlags({ slug }: { slug: string }): ReactNode {
  const params = {
    path: { slug },
    query: { flagged: 'true', sealed: 'true', breakdowns: 'false', limit: 1000 },
  } as const;
  return (
    <>
      <h2>Flags by the sealed scores</h2>
      <p>The list above flags an entry as nearly perfect only by the scores that it shows.</p>
      <LoggedRead
        label="Look for flags in the sealed scores"
        read={() => dataOf(api.GET('/api/v1/benchmarks/{slug}/submissions', { params }))}
      >
        {({ submissions }) =>
          submissions.length === 0 ? (
            <Empty>No entry is flagged.</Empty>
          ) : (
            <Rows label="Flagged by the sealed scores" submissions={submissions} />
          )
        }
      </LoggedRead>
    </>
  );
}

function Rows({ label, submissions }: { label: string; submissions: Submission[] }): ReactNode {
  return (
    <Table
      label={label}
      className="roomy"
      titles={['Entry', 'Team', 'Phase', 'Received', 'Status', '#Median', 'Actions']}
    >
      {submissions.map((entry) => (
        <Row key={entry.id} entry={entry} listed={submissions} />
      ))}
    </Table>
  );
}

function Row({ entry, listed }: { entry: Submission; listed: Submission[] }): ReactNode {
  const { id, name, team, phase, track, receivedAt, result, disqualified, sameAs = [] } = entry;
  const { tracks, record } = phaseOf(useBenchmark(), phase);
  const perfectIn = entry.nearlyPerfect?.map(({ task }) => task) ?? [];
  const path = { id };
  const route = '/api/v1/submissions/{id}/disqualification';
  return (
    <tr>
      <th scope="row">
        <Link to={`/entries/${id}`}>{name}</Link>
        {entry.hasProgramLog && entry.status !== 'scored' && (
          <small className="aside">Open it to read what the program printed.</small>
        )}
        {perfectIn.length > 0 && (
          <small className="aside">
            <strong>Flagged:</strong> nearly perfect in {perfectIn.join(', ')}
          </small>
        )}
        {sameAs.length > 0 && (
          <small className="aside">
            <strong>Flagged:</strong> same predictions as{' '}
            {sameAs.map((other, at) => (
              <Fragment key={other}>
                {at > 0 && ', '}
                <Link to={`/entries/${other}`}>
                  <u>{listed.find((one) => one.id === other)?.name ?? other.slice(0, 8)}</u>
                </Link>
              </Fragment>
            ))}
          </small>
        )}
      </th>
      <td>{team.name}</td>
      <td>
        {phase} {tracks.length > 1 && <small className="aside">{track}</small>}
      </td>
      <td>
        <Time at={receivedAt} />
      </td>
      <td>
        <EntryTags entry={entry} />
        {disqualified && <small className="aside">{disqualified}</small>}
      </td>
      <td className="number">
        {result ? score(result.score.median, result.precision) : whyNoScore(entry)}
        {result && result.basis !== 'all' && <small className="aside">{result.basis} part</small>}
      </td>
      <td className="row-actions">
        {disqualified === null ? (
          <DialogButton
            label="Disqualify"
            title={`Disqualify “${name}”`}
            send={(typed, header) =>
              dataOf(
                api.PUT(route, { params: { path, header }, body: { reason: typed('reason') } }),
              )
            }
          >
            <Input label="Reason" name="reason" hint="Its team sees this." required />
          </DialogButton>
        ) : (
          <ActionButton
            label="Reinstate"
            title={`Reinstate “${name}”?`}
            act={(header) => dataOf(api.DELETE(route, { params: { path, header } }))}
          />
        )}
        <PurgeEntry entry={entry} />
        {(entry.baseline || (record && !entry.late)) && <EntryActions entry={entry} />}
      </td>
    </tr>
  );
}
