import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { PhaseTags } from '../benchmark/phase-tags.js';
import { useBenchmark, type Phase } from '../benchmark/use-benchmark.js';
import { SCHEDULE, FEEDBACK, PERIODS, trackList } from '../benchmark/words.js';
import { Facts } from '../ui/facts.js';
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
        <Link to="dates">Change the dates, quota or policy</Link>. For phases and tracks,{' '}
        <Link to="definition">edit the definition</Link>.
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
  const { name, opens, closes, feedback, quota, tracks, reveal, version, withheld } = phase;
  const seals = phase.policy.revealed !== null;
  const limits = (Object.keys(PERIODS) as (keyof typeof PERIODS)[])
    .filter((period) => quota[period] !== undefined)
    .map((period) => `${quota[period]} ${PERIODS[period]}`);
  return (
    <section className="card" aria-label={`Phase ${name}`}>
      <h2 className="row">
        Phase {name} <PhaseTags phase={phase} />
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
          Quota: limits.join(', ') || 'No limit',
          Tracks: trackList(tracks),
          'Live version': version,
          Schedule: reveal.every && SCHEDULE[reveal.every],
          'Reveal due': reveal.due && <Deadline at={reveal.due} />,
          'Reveals so far': seals && reveal.count,
        }}
      />
      {seals && <RevealButton phase={phase} />}
      {(!phase.policy.live?.detailed || withheld) && (
        <>
          <h3>{seals || withheld ? 'Sealed scores' : 'Exact scores'}</h3>
          <SealedBoard phase={phase} />
        </>
      )}
    </section>
  );
}
