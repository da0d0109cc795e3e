import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { count, counted, score } from '../ui/format.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Problems, ProblemsNote } from '../ui/problems.js';
import { Table } from '../ui/table.js';
import { LoggedRead } from '../ui/logged-read.js';
import { readPreview, usePreview, type Preview, type Switch } from './use-preview.js';

const PARTS = { all: 'the whole test set', public: 'the public part', private: 'the private part' };
const AT_FIRST = 100;

export function VersionPreview(props: Switch): ReactNode {
  const { phase, of, live } = props;
  const { slug } = useBenchmark();
  // Halfway through a rescoring, the entries that wait would seem to leave the board.
  const isReady = of.waiting === 0;
  const query = usePreview(props, isReady);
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
                <ProblemsNote
                  tone="bad"
                  title="A switch would be refused"
                  problems={preview.problems}
                />
                <ProblemsNote title="What else a switch would do" problems={preview.warnings} />
                <Tracks label="Rank changes" preview={preview} />
                <Unfit {...preview} />
              </>
            )}
          </Loaded>
          {(phase.policy.revealed !== null || query.data?.sealed) && (
            <LoggedRead
              key={`${live} ${of.version}`}
              label="Look at the sealed rank changes"
              read={() => readPreview(slug, props, 'true')}
            >
              {(preview) => <Tracks label="Sealed rank changes" preview={preview} />}
            </LoggedRead>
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

interface Props {
  label: string;
  preview: Preview;
}

function Tracks({ label, preview }: Props): ReactNode {
  const { tracks, sealed } = preview;
  if (sealed) return <Empty>The ranks are sealed until a reveal.</Empty>;
  if (tracks.length === 1) return <Moves {...{ label, preview }} track={tracks[0]} />;
  return tracks.map((track) => (
    <section key={track.track}>
      <h3>Track {track.track}</h3>
      <Moves label={`${label} in ${track.track}`} {...{ preview, track }} />
    </section>
  ));
}

function Moves({ label, preview, track }: Props & { track: Preview['tracks'][number] }): ReactNode {
  const { entries, precision } = track;
  const { basis, waiting } = preview;
  const [isWhole, setWhole] = useState(false);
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
      <Table
        label={label}
        className="roomy"
        titles={[
          'Entry',
          'Team',
          'Move',
          '#Rank now',
          '#Rank after',
          '#Median now',
          '#Median after',
        ]}
      >
        {(isWhole ? entries : entries.slice(0, AT_FIRST)).map((entry) => (
          <tr key={entry.submissionId}>
            <th scope="row">{entry.name}</th>
            <td>{entry.team}</td>
            <td className="row-actions">{moveOf(entry)}</td>
            <td className="number">{entry.before?.rank ?? '–'}</td>
            <td className="number">{entry.after?.rank ?? '–'}</td>
            <td className="number">{score(entry.before?.median, precision.before)}</td>
            <td className="number">{score(entry.after?.median, precision.after)}</td>
          </tr>
        ))}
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
