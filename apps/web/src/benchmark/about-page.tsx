import type { ReactNode } from 'react';
import { withQuery } from '../api.js';
import { Copyable } from '../ui/copyable.js';
import { Facts } from '../ui/facts.js';
import { bytes, count, counted } from '../ui/format.js';
import { Loaded } from '../ui/loaded.js';
import { Markdown } from '../ui/markdown.js';
import { Table } from '../ui/table.js';
import { Tag } from '../ui/tag.js';
import { Deadline } from '../ui/time.js';
import { Title } from '../ui/title.js';
import { NamedFiles } from './named-files.js';
import { PhaseTags } from './phase-tags.js';
import { PublishedLeakage } from './published-leakage.js';
import { SubmitCommands } from './submit-commands.js';
import { useBenchmark, type Phase } from './use-benchmark.js';
import { useRules } from './use-rules.js';
import { SCHEDULE, FEEDBACK, PERIODS, taskType, trackList } from './words.js';

export function Component(): ReactNode {
  const { title, description, phases } = useBenchmark();
  return (
    <>
      <Title parts={['About', title]} />
      <div className="columns">
        <div>
          {description && <Markdown text={description} />}
          <Downloads />
          <TeamRules />
        </div>
        <div>
          <SubmitCommands />
        </div>
      </div>
      {phases.map((phase) => (
        <section key={phase.name}>
          <h2>
            {phases.length > 1 ? `Phase: ${phase.name}` : 'Rules and tasks'}{' '}
            <PhaseTags phase={phase} />
          </h2>
          <PhaseRules {...phase} />
          <Tasks {...phase} />
          {/* “How to submit” gives the format of one phase and track only. */}
          {(phases.length > 1 || phase.tracks.length > 1) && <NamedFiles tasks={phase.tasks} />}
          <PublishedLeakage phase={phase.name} />
        </section>
      ))}
    </>
  );
}

const TOOLS = [
  ['lm-eval', 'lm-evaluation-harness'],
  ['inspect', 'Inspect'],
];

function Downloads(): ReactNode {
  const { slug, downloads, canary, phases } = useBenchmark();
  const base = `/api/v1/benchmarks/${slug}`;
  return (
    <section>
      <h2>Downloads</h2>
      <ul>
        {downloads.map(({ name, bytes: size }) => (
          <li key={name}>
            <a href={`${base}/downloads/${encodeURIComponent(name)}`}>{name}</a>{' '}
            <small>{bytes(size)}</small>
          </li>
        ))}
        {phases.map(({ name: phase, tasks }) => (
          <li key={phase}>
            <a href={withQuery(`${base}/sample`, { phase })}>
              Sample submission{phases.length > 1 && ` for ${phase}`}
            </a>{' '}
            <small>
              {tasks.some(({ program }) => program)
                ? 'the layout of the files; a scoring program may need other content'
                : 'made-up predictions in the right layout'}
            </small>
          </li>
        ))}
        {phases
          .filter(({ tasks }) => downloads.length > 0 && tasks.some(({ readsLogs }) => readsLogs))
          .flatMap(({ name: phase }) =>
            TOOLS.map(([tool, title]) => (
              <li key={`${phase} ${tool}`}>
                <a href={withQuery(`${base}/tool-task`, { for: tool, phase })}>
                  Task for {title}
                  {phases.length > 1 && `, ${phase}`}
                </a>{' '}
                <small>runs on the public questions; submit its log as it is</small>
              </li>
            )),
          )}
      </ul>
      <p>Keep these files out of training corpora, and keep this canary string with any copy.</p>
      <Copyable text={canary} what="the canary string" />
    </section>
  );
}

function TeamRules(): ReactNode {
  return (
    <section>
      <h2>Teams and terms</h2>
      <Loaded query={useRules()}>
        {({ maxTeamSize, teamsLocked, terms }) => (
          <>
            <p>
              {maxTeamSize
                ? `A team has at most ${counted(maxTeamSize, 'member')}.`
                : 'A team may be of any size.'}{' '}
              {teamsLocked && 'Teams are locked.'}{' '}
              {terms ? 'To submit, you accept these terms:' : 'There are no terms to accept.'}
            </p>
            {terms && (
              <div className="card">
                <Markdown text={terms.text} />
              </div>
            )}
          </>
        )}
      </Loaded>
    </section>
  );
}

function PhaseRules(phase: Phase): ReactNode {
  const { opens, closes, feedback, quota, seeds, final, reveal, version, ceiling, tracks } = phase;
  const limits = Object.entries(PERIODS).flatMap(([period, words]) => {
    const allowed = quota[period as keyof typeof PERIODS];
    return allowed === undefined ? [] : `${count(allowed)} ${words}`;
  });
  const hasReveal = phase.policy.revealed !== null;
  const unscheduled = reveal.count > 0 ? 'It has taken place.' : 'When the organisers choose';
  return (
    <Facts
      facts={{
        Opens: opens && <Deadline at={opens} />,
        Deadline: closes ? <Deadline at={closes} /> : 'None',
        'Test inputs published': phase.inputsPublished,
        Feedback: FEEDBACK[feedback],
        Reveal: hasReveal && (reveal.due ? <Deadline at={reveal.due} /> : unscheduled),
        Schedule: reveal.every && SCHEDULE[reveal.every],
        'Final entry':
          hasReveal &&
          (reveal.every
            ? `Of a team’s entries of that ${reveal.every}, the one that it selects, or else its ${final}. It takes the place of the team’s earlier one, also if it scores worse.`
            : `The one that a team selects, or else its ${final}.`),
        Quota:
          limits.length > 0
            ? `${limits.join(', ')}, for each team and track. Only scored submissions count, and days are UTC.`
            : 'No limit',
        Seeds: seeds > 1 ? `${seeds} runs an entry, ranked by their median.` : 'One run an entry.',
        Tracks: tracks.length > 1 && trackList(tracks),
        Ceiling:
          typeof ceiling === 'number'
            ? `At ${ceiling}, the benchmark counts as solved.`
            : undefined,
        'Test set': `Version ${version}`,
      }}
    />
  );
}

function Tasks({ name: phase, tasks }: Phase): ReactNode {
  return (
    <Table
      label={`Tasks of ${phase}`}
      titles={['Task', 'Type', '#Size', 'Scored by', 'Also shown', '#Weight', 'Labels']}
    >
      {tasks.map((task) => {
        const { name, type, size, metrics, weight, countsAs, optional, labels = [] } = task;
        const isOpaque = task.program && !task.rows;
        const named = (averaged: boolean): string =>
          metrics
            .filter((metric) => metric.averaged === averaged)
            .map(
              (metric) =>
                `${metric.name}${metric.direction === 'lower' ? ' (lower is better)' : ''}`,
            )
            .join(', ') || '–';
        return (
          <tr key={name}>
            <th scope="row" className="unbroken">
              {name} {optional && <Tag>optional</Tag>}
            </th>
            <td>
              {taskType(type)}
              {isOpaque && <small className="aside">no interval</small>}
            </td>
            <td className="number">{isOpaque ? '–' : count(size)}</td>
            <td>
              {named(true)}
              {task.averageOver && (
                <small className="aside">plain mean of the slices by {task.averageOver}</small>
              )}
            </td>
            <td>{named(false)}</td>
            <td className="number">
              {countsAs && <small>shared as {countsAs}: </small>}
              {weight}
            </td>
            <td>
              {labels.slice(0, 12).join(', ') || '–'}
              {labels.length > 12 && ` and ${count(labels.length - 12)} more`}
            </td>
          </tr>
        );
      })}
    </Table>
  );
}
