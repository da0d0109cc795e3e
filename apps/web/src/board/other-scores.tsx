import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { withQuery } from '../api.js';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { useUrlState } from '../ui/url-state.js';

/** Beside a sealed board, leads to the same page of each phase that shows scores. */
export function OtherScores(): ReactNode {
  const { phases, boards } = useBenchmark();
  const [url] = useUrlState();
  const links = phases.flatMap(({ name }) => {
    // A board has a resolution once it shows an entry.
    const shown = boards.filter(({ phase, resolution }) => phase === name && resolution);
    const board = shown.find(({ track }) => track === url.track) ?? shown.at(0);
    if (!board) return [];
    return (
      <Link key={name} className="button" to={withQuery('.', { phase: name, track: board.track })}>
        See the scores of the phase {name}
      </Link>
    );
  });
  return links.length > 0 && <p className="row">{links}</p>;
}
