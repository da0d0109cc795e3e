import { dataOf, type Query } from '@holdout/client';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';
import { api, REFRESH_MS } from '../api.js';
import { phaseOf, useBenchmark } from '../benchmark/use-benchmark.js';
import { EntryTags } from '../entry/entry-tags.js';
import type { Submission } from '../entry/use-submission.js';
import { ActionButton, DialogButton } from '../ui/action-button.js';
import { Input, Select, type Option } from '../ui/form.js';
import { score } from '../ui/format.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Pager, usePage } from '../ui/pager.js';
import { Head, Table } from '../ui/table.js';
import { Time } from '../ui/time.js';
import { Title } from '../ui/title.js';
import { useUrlState } from '../ui/url-state.js';

const STATUSES = ['queued', 'running', 'scored', 'rejected', 'failed', 'cancelled'];

export function Component(): ReactNode {
  const { slug, title, phases } = useBenchmark();
  const [url, set] = useUrlState();
  const { phase, status, flagged } = url;
  // The server explains a value that it does not know.
  const filters = { phase, status, flagged } as Query<'listSubmissions'>;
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
              <Table label="Submissions" className="roomy">
                <Head
                  titles={['Entry', 'Team', 'Phase', 'Received', 'Status', '#Median', 'Actions']}
                />
                <tbody>
                  {submissions.map((entry) => (
                    <Row key={entry.id} entry={entry} listed={submissions} />
                  ))}
                </tbody>
              </Table>
            )}
            <Pager total={total} />
          </>
        )}
      </Loaded>
      <h2>Records</h2>
      <p>
        <a download href={`${records}/results.csv`}>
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

function Row({ entry, listed }: { entry: Submission; listed: Submission[] }): ReactNode {
  const { id, name, team, phase, track, receivedAt, result, disqualified, sameAs = [] } = entry;
  const hasTracks = phaseOf(useBenchmark(), phase).tracks.length > 1;
  const params = { path: { id } };
  const route = '/api/v1/submissions/{id}/disqualification';
  return (
    <tr>
      <th scope="row">
        <Link to={`/entries/${id}`}>{name}</Link>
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
        {phase} {hasTracks && <small className="aside">{track}</small>}
      </td>
      <td>
        <Time at={receivedAt} />
      </td>
      <td>
        <EntryTags entry={entry} />
        {disqualified && <small className="aside">{disqualified}</small>}
      </td>
      <td className="number">
        {result
          ? score(result.score.median, result.basis)
          : entry.status === 'scored'
            ? 'sealed'
            : '–'}
        {result && result.basis !== 'all' && <small className="aside">{result.basis} part</small>}
      </td>
      <td className="row-actions">
        {disqualified === null ? (
          <DialogButton
            label="Disqualify"
            title={`Disqualify “${name}”?`}
            send={(typed) => dataOf(api.PUT(route, { params, body: { reason: typed('reason') } }))}
          >
            <p>It leaves the board until you reinstate it.</p>
            <Input label="Reason" name="reason" hint="Its team sees this." required />
          </DialogButton>
        ) : (
          <ActionButton label="Reinstate" act={() => dataOf(api.DELETE(route, { params }))} />
        )}
      </td>
    </tr>
  );
}
