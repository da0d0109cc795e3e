import { dataOf, type Schemas } from '@holdout/client';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { api } from '../api.js';
import { useBenchmark, type Phase } from '../benchmark/use-benchmark.js';
import { count, counted, score } from '../ui/format.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Problems } from '../ui/problems.js';
import { Head, Table } from '../ui/table.js';
import { useUrlState } from '../ui/url-state.js';
import { SealedLook } from './sealed-look.js';
import type { Version } from './version-buttons.js';

type Preview = Schemas['Preview'];

const PARTS = { all: 'the whole test set', public: 'the public part', private: 'the private part' };
const AT_FIRST = 100;

export function VersionPreview(props: { phase: Phase; of: Version; live: number }): ReactNode {
  const { phase, of, live } = props;
  const [url] = useUrlState();
  const track = (phase.tracks.find(({ name }) => name === url.track) ?? phase.tracks[0]).name;
  const path = { slug: useBenchmark().slug, version: of.version };
  const read = (sealed?: 'true'): Promise<Preview> => {
    const params = { path, query: { phase: phase.name, track, sealed } };
    return dataOf(api.GET('/api/v1/benchmarks/{slug}/versions/{version}/preview', { params }));
  };
  // Halfway through a rescoring, the entries that wait would seem to leave the board.
  const isReady = of.waiting === 0;
  const query = useQuery({
    queryKey: ['preview', path.slug, phase.name, track, live, of],
    queryFn: () => read(),
    enabled: isReady,
  });
  return (
    <section>
      <h2>
        From version {live} to version {of.version}
      </h2>
      {isReady ? (
        <>
          <Loaded query={query}>
            {(preview) => (
              <>
                <Moves label="Rank changes" preview={preview} />
                <Unfit {...preview} />
              </>
            )}
          </Loaded>
          {phase.feedback !== 'full' && (
            <SealedLook
              key={`${track} ${live} ${of.version}`}
              label="Look at the sealed rank changes"
              read={() => read('true')}
            >
              {(preview) => <Moves label="Sealed rank changes" preview={preview} />}
            </SealedLook>
          )}
        </>
      ) : (
        <Empty>The preview appears here when every entry is rescored.</Empty>
      )}
    </section>
  );
}

function moveOf({ before, after }: Preview['entries'][number]): string {
  if (!after) return 'leaves the board';
  if (!before) return 'joins the board';
  const rise = before.rank - after.rank;
  return rise === 0 ? 'same' : rise > 0 ? `↑ up ${rise}` : `↓ down ${-rise}`;
}

function Moves({ label, preview }: { label: string; preview: Preview }): ReactNode {
  const { entries, basis, sealed, waiting } = preview;
  const [isWhole, setWhole] = useState(false);
  if (sealed) return <Empty>The ranks are sealed until a reveal.</Empty>;
  if (entries.length === 0) return <Empty>No entry is on this board.</Empty>;
  const moved = entries.filter(({ before, after }) => before?.rank !== after?.rank).length;
  return (
    <>
      <p>
        The rank changes for {count(moved)} of {counted(entries.length, 'entry', 'entries')}, on{' '}
        {PARTS[basis]}. Ranks are among all entries, not one for each team.
      </p>
      {waiting > 0 && (
        <p className="note warn">Still to be rescored: {count(waiting)}. These ranks may change.</p>
      )}
      <Table label={label} className="roomy">
        <Head
          titles={[
            'Entry',
            'Team',
            'Move',
            '#Rank now',
            '#Rank after',
            '#Median now',
            '#Median after',
          ]}
        />
        <tbody>
          {(isWhole ? entries : entries.slice(0, AT_FIRST)).map((entry) => (
            <tr key={entry.submissionId}>
              <th scope="row">{entry.name}</th>
              <td>{entry.team}</td>
              <td className="row-actions">{moveOf(entry)}</td>
              <td className="number">{entry.before?.rank ?? '–'}</td>
              <td className="number">{entry.after?.rank ?? '–'}</td>
              <td className="number">{score(entry.before?.median, basis)}</td>
              <td className="number">{score(entry.after?.median, basis)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      {!isWhole && entries.length > AT_FIRST && (
        <button type="button" onClick={() => setWhole(true)}>
          Show all {count(entries.length)}
        </button>
      )}
    </>
  );
}

function Unfit({ unfit }: Preview): ReactNode {
  if (unfit.length === 0) return null;
  return (
    <>
      <h3>Entries that no longer fit</h3>
      {unfit.map(({ submissionId, name, problems }) => (
        <div key={submissionId} className="note warn">
          <Link to={`/entries/${submissionId}`}>{name}</Link>
          <Problems problems={problems} />
        </div>
      ))}
    </>
  );
}
