import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { withQuery } from '../api.js';
import { Copyable } from '../ui/copyable.js';
import { shellWord } from '../ui/format.js';
import { useUrlState } from '../ui/url-state.js';
import { phaseOf, useBenchmark } from './use-benchmark.js';

/** For the phase and track that the address names. */
export function SubmitCommands(): ReactNode {
  const benchmark = useBenchmark();
  const { slug, phases } = benchmark;
  const [url] = useUrlState();
  const { name, tracks, seeds } = phaseOf(benchmark, url.phase);
  const venue = {
    ...(phases.length > 1 && { phase: name }),
    ...(tracks.length > 1 && {
      track: (tracks.find((track) => track.name === url.track) ?? tracks[0]).name,
    }),
  };
  const flags = Object.entries(venue).map(([key, value]) => ` --${key} ${shellWord(value)}`);
  const target = `${slug} predictions/${flags.join('')}`;
  const route = withQuery(`${location.origin}/api/v1/benchmarks/${slug}/submissions`, venue);
  return (
    <section>
      <h2>How to submit</h2>
      <p>
        Lay out your predictions as the{' '}
        <a href={withQuery(`/api/v1/benchmarks/${slug}/sample`, { phase: name })}>sample</a> does: a
        file for each task
        {seeds > 1 && `, in a folder for each of ${seeds} seeds`}. From a terminal, with a token
        from <Link to="/account">your account</Link> in <code>HOLDOUT_TOKEN</code>:
      </p>
      <Copyable
        what="the commands"
        text={[
          `export HOLDOUT_URL=${shellWord(location.origin)}`,
          `holdout validate ${target}`,
          `holdout submit ${target} --name "My model"`,
        ].join('\n')}
      />
      <p>Or with nothing to install:</p>
      <Copyable
        what="the curl command"
        text={`curl -H "Authorization: Bearer $HOLDOUT_TOKEN" \\\n  -F name="My model" -F file=@predictions.zip \\\n  ${shellWord(route)}`}
      />
    </section>
  );
}
