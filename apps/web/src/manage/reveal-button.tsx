import { dataOf, type Schemas } from '@holdout/client';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { api, withQuery } from '../api.js';
import { useBenchmark, type Phase } from '../benchmark/use-benchmark.js';
import { ActionButton } from '../ui/action-button.js';
import type { AskFirst } from '../ui/ask-first.js';
import { Select } from '../ui/form.js';
import { DoneNote, JobProgress } from './job.js';

type Reveal = Schemas['Reveal'];

export function RevealButton({ phase }: { phase: Phase }): ReactNode {
  const { slug } = useBenchmark();
  const { name, reveal } = phase;
  const [chosen, choose] = useState<Reveal['entries']>();
  const entries = chosen ?? reveal.entries;
  const [job, setJob] = useState<Reveal>();
  const send = async (header: AskFirst): Promise<void> => {
    const params = { path: { slug }, query: { phase: name, entries }, header };
    setJob(await dataOf(api.POST('/api/v1/benchmarks/{slug}/reveals', { params })));
  };
  const read = (id: string): Promise<Reveal> =>
    dataOf(api.GET('/api/v1/benchmarks/{slug}/reveals/{id}', { params: { path: { slug, id } } }));
  return (
    <>
      <div className="toolbar">
        <Select
          label="Release"
          value={entries}
          onChange={({ target }) => choose(target.value as Reveal['entries'])}
          options={[
            ['final', 'Final entries and baselines'],
            ['all', 'Every entry'],
          ]}
        />
        <ActionButton
          label="Reveal…"
          title={`Reveal the phase ${name}?`}
          action="Reveal for good"
          act={send}
        >
          <p>
            <strong>This cannot be undone.</strong>
          </p>
        </ActionButton>
      </div>
      {job && (
        <JobProgress
          job={job}
          read={() => read(job.id)}
          waiting="The reveal waits until all that was received before it is scored."
          refused="Nothing was revealed."
          done={({ warnings }) => (
            // That scores become public is the reveal itself, and no warning once it is done.
            <DoneNote word="Revealed" warnings={warnings.filter(({ code }) => code !== 'reveals')}>
              <p>
                <Link to={withQuery(`/benchmarks/${slug}`, { phase: name })}>See the board</Link>
              </p>
            </DoneNote>
          )}
        />
      )}
    </>
  );
}
