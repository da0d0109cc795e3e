import type { ReactNode } from 'react';
import { phaseOf, useBenchmark } from '../benchmark/use-benchmark.js';
import { Select, type Option } from '../ui/form.js';
import { useUrlState } from '../ui/url-state.js';

/** Reads the revealed board as of a past reveal, once there are several. */
export function RevealPicker(): ReactNode {
  const [url, set] = useUrlState();
  const { past, count } = phaseOf(useBenchmark(), url.phase).reveal;
  if (!url.reveal && (count < 2 || url.basis === 'public')) return null;
  // Periods end in UTC, and a reader west of it would see the day before.
  const options = past
    .map(({ number, at }): Option => [String(number), `Reveal ${number}, ${at.slice(0, 10)}`])
    .reverse();
  return (
    <Select
      label="As of"
      options={[['', 'Now'], ...options]}
      value={url.reveal ?? ''}
      onChange={({ target }) => set({ reveal: target.value })}
    />
  );
}
