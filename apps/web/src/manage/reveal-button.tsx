import { dataOf, type Schemas } from '@holdout/client';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { api, withQuery } from '../api.js';
import { useBenchmark, type Phase } from '../benchmark/use-benchmark.js';
import { DialogButton } from '../ui/action-button.js';
import { Select, type Typed } from '../ui/form.js';
import { JobProgress } from './job.js';

type Reveal = Schemas['Reveal'];

export function RevealButton({ phase }: { phase: Phase }): ReactNode {
  const { slug } = useBenchmark();
  const { name, feedback, state, reveal, version } = phase;
  const [job, setJob] = useState<Reveal>();
  const send = async (typed: Typed): Promise<void> => {
    const query = { phase: name, entries: typed('entries') as Reveal['entries'] };
    const params = { path: { slug }, query };
    setJob(await dataOf(api.POST('/api/v1/benchmarks/{slug}/reveals', { params })));
  };
  const read = (id: string): Promise<Reveal> =>
    dataOf(api.GET('/api/v1/benchmarks/{slug}/reveals/{id}', { params: { path: { slug, id } } }));
  return (
    <>
      <DialogButton
        label="Reveal"
        title={`Reveal the phase ${name}?`}
        action="Reveal for good"
        send={send}
      >
        <p>
          Everyone who can see the benchmark will see scores on the{' '}
          {feedback === 'sealed' ? 'private part' : 'whole'} of the test set, version {version}, and
          the board will rank by them. <strong>This cannot be undone.</strong>
        </p>
        {state !== 'closed' && (
          <p className="note warn">
            This phase has not closed. Later entries wait for another reveal, and each reveal tells
            a little more about the labels.
          </p>
        )}
        <Select
          label="Release"
          name="entries"
          defaultValue={reveal.entries}
          options={[
            ['final', 'Final entries and baselines'],
            ['all', 'Every entry'],
          ]}
        />
      </DialogButton>
      {job && (
        <JobProgress
          job={job}
          read={() => read(job.id)}
          waiting="The reveal waits until all that was received before it is scored."
          refused="Nothing was revealed."
          done={() => (
            <p>
              <strong>Revealed.</strong>{' '}
              <Link to={withQuery(`/benchmarks/${slug}`, { phase: name })}>See the board</Link>
            </p>
          )}
        />
      )}
    </>
  );
}
