import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { withQuery } from '../api.js';
import { Copyable } from '../ui/copyable.js';
import { shellWord } from '../ui/format.js';
import { useUrlState } from '../ui/url-state.js';
import { NamedFiles } from './named-files.js';
import { ProgramTasks } from './program-tasks.js';
import { pythonSnippet } from './python-snippet.js';
import { useTrackToEnter } from './track-to-enter.js';
import { phaseOf, tasksOf, useBenchmark } from './use-benchmark.js';

/** The commands that submit to the phase and track in the URL. */
export function SubmitCommands(): ReactNode {
  const benchmark = useBenchmark();
  const { slug, phases } = benchmark;
  const [url] = useUrlState();
  const phase = phaseOf(benchmark, url.phase);
  const { name, tracks, seeds } = phase;
  const track = useTrackToEnter();
  const tasks = track ? tasksOf(phase, track) : phase.tasks;
  const phaseAndTrack = {
    ...(phases.length > 1 && { phase: name }),
    ...(tracks.length > 1 && track && { track }),
  };
  const flags = Object.entries(phaseAndTrack).map(
    ([key, value]) => ` --${key} ${shellWord(value)}`,
  );
  const target = `${slug} predictions/${flags.join('')}${track ? '' : ' --all-tracks'}`;
  const answers = (benchmark.fields ?? [])
    .filter(({ required }) => required)
    .map(
      (field) =>
        `${field.name}=${field.type === 'yes-no' ? 'YES_OR_NO' : field.type.toUpperCase()}`,
    );
  const route = withQuery(
    `${location.origin}/api/v1/benchmarks/${slug}/submissions${track ? '' : '/all-tracks'}`,
    phaseAndTrack,
  );
  return (
    <section>
      <h2>How to submit</h2>
      <NamedFiles tasks={tasks} />
      <ProgramTasks tasks={tasks} />
      <p>
        Lay out your predictions as the{' '}
        <a href={withQuery(`/api/v1/benchmarks/${slug}/sample`, { phase: name })}>sample</a> does
        {!tasks.some(({ format }) => format) && ': a file for each task'}
        {seeds > 1 && `, in a folder for each of ${seeds} seeds`}.{' '}
        {!track && 'Send only the tracks that you enter, with each file named for its task. '}
        {tasks.some(({ program }) => program) &&
          'For a program, the sample shows only names and ids. '}
        Each way below needs a token from <Link to="/account">your account</Link> in{' '}
        <code>HOLDOUT_TOKEN</code>.
      </p>
      <p>From Python 3.9 or later, with the client that this site serves:</p>
      <Copyable
        what="the Python"
        text={pythonSnippet(benchmark, {
          tasks: track ? tasks : [],
          seeds,
          choices: phaseAndTrack,
        })}
      />
      <p>
        From a terminal, with the <code>holdout</code> command. It comes with Holdout, the software
        that runs this site, and needs Node 20.19 or later. Run <code>npm install && npm link</code>{' '}
        in Holdout’s source, or ask this site’s operators for the package and run{' '}
        <code>npm install --global ./holdout-VERSION.tgz</code>. It is not on the npm registry.
      </p>
      <Copyable
        what="the commands"
        text={[
          `export HOLDOUT_URL=${shellWord(location.origin)}`,
          `holdout validate ${target}`,
          `holdout submit ${target} --name "My model"${answers.map((one) => ` --field ${one}`).join('')}`,
        ].join('\n')}
      />
      <p>Or with nothing to install:</p>
      <Copyable
        what="the curl command"
        text={`curl -H "Authorization: Bearer $HOLDOUT_TOKEN" \\\n  -F name="My model"${answers.map((one) => ` -F field.${one}`).join('')} -F file=@predictions.zip \\\n  ${shellWord(route)}`}
      />
    </section>
  );
}
