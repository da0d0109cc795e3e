import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { withQuery } from '../api.js';
import { useBenchmarkQuery, type Benchmark } from '../benchmark/use-benchmark.js';
import { BUDGETS, type Budget } from '../benchmark/words.js';
import { Copyable } from '../ui/copyable.js';
import { Facts } from '../ui/facts.js';
import { amount } from '../ui/format.js';
import { Loaded } from '../ui/loaded.js';
import { Markdown } from '../ui/markdown.js';
import { OutsideLink } from '../ui/outside-link.js';
import { Problems } from '../ui/problems.js';
import { Time } from '../ui/time.js';
import { Title } from '../ui/title.js';
import { Breakdowns } from './breakdowns.js';
import { citation } from './citation.js';
import { EntryStatus } from './entry-status.js';
import { EntryTags } from './entry-tags.js';
import { Headline } from './headline.js';
import { Signatures, TaskScores } from './task-scores.js';
import { useLook } from './use-look.js';
import { useSubmission, type Submission } from './use-submission.js';

export function Component(): ReactNode {
  const { id = '' } = useParams();
  return (
    <Loaded query={useSubmission(id, useLook())}>{(entry) => <InBenchmark entry={entry} />}</Loaded>
  );
}

function InBenchmark({ entry }: { entry: Submission }): ReactNode {
  return (
    <Loaded query={useBenchmarkQuery(entry.benchmark)}>
      {(benchmark) => <Entry entry={entry} benchmark={benchmark} />}
    </Loaded>
  );
}

interface Props {
  entry: Submission;
  benchmark: Benchmark;
}

function Entry({ entry, benchmark }: Props): ReactNode {
  const { id, name, team, phase, track, result, warnings, description, disqualified } = entry;
  const venue = { phase, track, ...useLook() };
  const board = `/benchmarks/${benchmark.slug}`;
  const live = benchmark.phases.find((one) => one.name === phase)?.version;
  return (
    <>
      <Title parts={[name, benchmark.title]} />
      <header className="heading">
        <p>
          <Link to={withQuery(board, venue)}>{benchmark.title}</Link>
        </p>
        <h1>{name}</h1>
        <p className="row muted">
          {team.name} <EntryTags entry={entry} />
        </p>
      </header>
      {disqualified !== null && (
        <p className="note bad">
          <strong>Disqualified.</strong> {disqualified}
        </p>
      )}
      {result && result.version !== live && (
        <p className="note warn">
          These scores are of version {result.version} of the test set. The board now uses version{' '}
          {live}.
        </p>
      )}
      <EntryStatus entry={entry} />
      <div className="columns">
        <div>
          {result && <Headline entry={entry} result={result} />}
          {description && <Markdown text={description} />}
          {result && (
            <p>
              <Link className="button" to={withQuery(`${board}/compare`, { ...venue, a: id })}>
                Compare with another entry
              </Link>
            </p>
          )}
        </div>
        <div>
          <Details entry={entry} />
        </div>
      </div>
      {warnings.length > 0 && (
        <section>
          <h2>Warnings</h2>
          <div className="note warn">
            <Problems problems={warnings} />
          </div>
        </section>
      )}
      {result && (
        <>
          <TaskScores result={result} />
          <Breakdowns result={result} />
          <Signatures result={result} />
        </>
      )}
      <Sharing entry={entry} benchmark={benchmark} />
    </>
  );
}

function Details({ entry }: { entry: Submission }): ReactNode {
  const { phase, track, receivedAt, declared, result } = entry;
  const answer = (value?: boolean): string | false => value !== undefined && (value ? 'Yes' : 'No');
  const link = (to?: string): ReactNode => to && <OutsideLink to={to}>{to}</OutsideLink>;
  const costs = Object.entries(BUDGETS).map(([key, title]) => {
    const cost = declared[key as Budget];
    return [title, cost !== undefined && `${amount(cost)} (declared)`] as const;
  });
  return (
    <Facts
      facts={{
        Received: <Time at={receivedAt} />,
        Phase: phase !== 'main' && phase,
        Track: track !== 'main' && track,
        'Test set':
          result &&
          `Version ${result.version}${result.basis === 'all' ? '' : `, ${result.basis} part`}`,
        ...Object.fromEntries(costs),
        'Training cut-off': declared.trainingCutoff && `${declared.trainingCutoff} (declared)`,
        Paper: link(declared.paperUrl),
        Code: link(declared.codeUrl),
        'Preprocessing fitted on training data alone': answer(declared.preprocessingOnTrainOnly),
        'The test set guided choices': answer(declared.testSetGuidedChoices),
      }}
    />
  );
}

/** For an entry that anyone can open. */
function Sharing({ entry, benchmark }: Props): ReactNode {
  const { id, result, withdrawn, disqualified } = entry;
  if (!result || entry.private || withdrawn || disqualified !== null) return null;
  const { origin } = location;
  const badge = `/api/v1/submissions/${id}/badge.svg`;
  return (
    <div className="columns sharing">
      <section>
        <h2>Cite</h2>
        <Copyable what="the citation" text={citation(entry, result, benchmark.title, origin)} />
      </section>
      <section>
        <h2>Badge</h2>
        <img className="badge" src={badge} alt="The badge, with the entry’s score and rank" />
        <Copyable
          what="the badge’s Markdown"
          text={`[![${benchmark.slug}](${origin}${badge})](${origin}/entries/${id})`}
        />
      </section>
    </div>
  );
}
