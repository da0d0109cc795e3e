import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useBenchmark, type Phase } from '../benchmark/use-benchmark.js';
import { FEEDBACK, PERIODS, STATE_TONES } from '../benchmark/words.js';
import { Facts } from '../ui/facts.js';
import { Tag } from '../ui/tag.js';
import { Deadline } from '../ui/time.js';
import { Title } from '../ui/title.js';
import { RevealButton } from './reveal-button.js';
import { SealedBoard } from './sealed-board.js';

export function Component(): ReactNode {
  const { title, phases } = useBenchmark();
  return (
    <>
      <Title parts={['Phases and reveal', title]} />
      <p className="muted">
        To change phases, tracks or dates, <Link to="definition">edit the definition</Link>.
      </p>
      <div className="columns phases">
        {phases.map((phase) => (
          <PhaseCard key={phase.name} phase={phase} />
        ))}
      </div>
    </>
  );
}

function PhaseCard({ phase }: { phase: Phase }): ReactNode {
  const { name, state, opens, closes, feedback, quota, tracks, reveal, version } = phase;
  const seals = feedback !== 'full';
  const limits = (Object.keys(PERIODS) as (keyof typeof PERIODS)[])
    .filter((period) => quota[period] !== undefined)
    .map((period) => `${quota[period]} ${PERIODS[period]}`);
  return (
    <section className="card" aria-label={`Phase ${name}`}>
      <h2 className="row">
        Phase {name} <Tag tone={STATE_TONES[state]}>{state}</Tag>
      </h2>
      <Facts
        facts={{
          Opens: opens && <Deadline at={opens} />,
          Closes: closes ? <Deadline at={closes} /> : 'No deadline',
          Feedback: (
            <>
              {feedback}
              <small className="aside">{FEEDBACK[feedback]}</small>
            </>
          ),
          Quota: limits.join(', ') || 'None',
          Tracks: tracks.map((track) => (
            <div key={track.name}>
              {track.name} <small>({track.tasks.join(', ')})</small>
            </div>
          )),
          'Live version': version,
          'Timed reveal': seals && reveal.at && <Deadline at={reveal.at} />,
          'Reveals so far': seals && reveal.count,
        }}
      />
      {seals && (
        <>
          <RevealButton phase={phase} />
          <h3>Sealed scores</h3>
          <SealedBoard phase={phase} />
        </>
      )}
    </section>
  );
}
