import { dataOf } from '@holdout/client';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { api, withQuery } from '../api.js';
import { useBenchmarkQuery, type Benchmark } from '../benchmark/use-benchmark.js';
import { BUDGETS, type Budget } from '../benchmark/words.js';
import { Missing } from '../shell/error-pages.js';
import { Copyable } from '../ui/copyable.js';
import { Facts } from '../ui/facts.js';
import { amount } from '../ui/format.js';
import { Loaded } from '../ui/loaded.js';
import { Markdown } from '../ui/markdown.js';
import { OutsideLink } from '../ui/outside-link.js';
import { ProblemsNote } from '../ui/problems.js';
import { ProgramLog } from '../ui/program-log.js';
import { Time } from '../ui/time.js';
import { Title } from '../ui/title.js';
import { Breakdowns } from './breakdowns.js';
import { citation } from './citation.js';
import { EntryStatus } from './entry-status.js';
import { EntryTags } from './entry-tags.js';
import { Headline } from './headline.js';
import { ColumnAssumed, otherWarnings, Reading } from './reading.js';
import { Slices } from './slices.js';
import { Signatures, TaskScores } from './task-scores.js';
import { useScoreView } from './use-score-view.js';
import { useSubmission, type Submission } from './use-submission.js';

export function Component(): ReactNode {
  const { id = '' } = useParams();
  return (
    <Loaded query={useSubmission(id, useScoreView())} missing={<Missing what="entry" />}>
      {(entry) => <InBenchmark entry={entry} />}
    </Loaded>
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
  const { id, name, team, phase, track, result, description, disqualified } = entry;
  const warnings = otherWarnings(entry);
  const boardQuery = { phase, track, ...useScoreView() };
  const board = `/benchmarks/${benchmark.slug}`;
  const {
    version: live,
    tasks: liveTasks = [],
    inputsPublished,
  } = benchmark.phases.find((one) => one.name === phase) ?? {};
  // An earlier version may have been scored by other rules.
  const tasks = result?.version === live ? liveTasks : [];
  return (
    <>
      <Title parts={[name, benchmark.title]} />
      <header className="heading">
        <p>
          <Link to={withQuery(board, boardQuery)}>{benchmark.title}</Link>
        </p>
        <h1>{name}</h1>
        <p className="row muted">
          {team.name}
          {entry.shownAs !== team.name && ` (shown as ${entry.shownAs})`}{' '}
          <EntryTags entry={entry} />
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
      {entry.trainedAfterInputs && (
        <p className="note info">
          <strong>Later cut-off.</strong> This entry declares training data from after{' '}
          {inputsPublished}, when the test inputs were published. It may have seen them.
        </p>
      )}
      <ColumnAssumed entries={[entry]} />
      <ProblemsNote
        title="Flagged as nearly perfect. Only organisers see this."
        problems={entry.nearlyPerfect?.map(({ message }) => ({ code: 'nearly-perfect', message }))}
      />
      <EntryStatus entry={entry} />
      <div className="columns">
        <div>
          {result && <Headline entry={entry} result={result} />}
          {description && <Markdown text={description} />}
          {result && (
            <p>
              <Link className="button" to={withQuery(`${board}/compare`, { ...boardQuery, a: id })}>
                Compare with another entry
              </Link>
            </p>
          )}
        </div>
        <div>
          <Details entry={entry} fields={benchmark.fields} />
        </div>
      </div>
      {warnings.length > 0 && (
        <section>
          <h2>Warnings</h2>
          <ProblemsNote problems={warnings} />
        </section>
      )}
      {result && (
        <>
          <TaskScores result={result} tasks={tasks} />
          <Slices result={result} tasks={tasks} />
          <Breakdowns result={result} />
          <Signatures result={result} />
        </>
      )}
      {entry.files && entry.files.length > 0 && (
        <section>
          <h2>What was read</h2>
          <Reading entry={entry} />
        </section>
      )}
      {entry.hasProgramLog && <Printed id={id} />}
      <Sharing entry={entry} benchmark={benchmark} />
    </>
  );
}

function Printed({ id }: { id: string }): ReactNode {
  const { version } = useScoreView();
  const params = { path: { id }, query: { version } };
  return (
    <section>
      <h2>The scoring program</h2>
      <ProgramLog
        key={`${id} ${version}`}
        read={() => dataOf(api.GET('/api/v1/submissions/{id}/program-log', { params }))}
      />
    </section>
  );
}

function Details({
  entry,
  fields = [],
}: {
  entry: Submission;
  fields: Benchmark['fields'];
}): ReactNode {
  const { phase, track, receivedAt, declared, result } = entry;
  const answer = (value?: boolean): string | false => value !== undefined && (value ? 'Yes' : 'No');
  const link = (to?: string): ReactNode =>
    to && (
      <>
        <OutsideLink to={to}>{to}</OutsideLink>
        {entry.anonymous && <small className="aside">Hidden from the public.</small>}
      </>
    );
  const costs = Object.entries(BUDGETS).map(([key, title]) => {
    const cost = declared[key as Budget];
    return [title, cost !== undefined && `${amount(cost)} (declared)`] as const;
  });
  const answers = Object.entries(entry.fields ?? {}).map(([name, text]) => {
    const field = fields.find((one) => one.name === name);
    const isPublic = field?.onBoard && (!entry.anonymous || field.choices.includes(text));
    const aside = !isPublic && <small className="aside">Hidden from the public.</small>;
    return [
      field?.title ?? name,
      <>
        {text}
        {aside}
      </>,
    ] as const;
  });
  return (
    <Facts
      more={answers}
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

/** The link and citation of an entry that anyone can open. */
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
