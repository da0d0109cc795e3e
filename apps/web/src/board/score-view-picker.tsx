import type { ReactNode } from 'react';
import { phaseOf, useBenchmark } from '../benchmark/use-benchmark.js';
import { Select } from '../ui/form.js';
import { useUrlState } from '../ui/url-state.js';

/** Shows which scores the address asks for. The tabs keep that choice, so each page can undo it. */
export function ScoreViewPicker(): ReactNode {
  const [{ phase, basis, version }, set] = useUrlState();
  const { policy, reveal, version: live } = phaseOf(useBenchmark(), phase);
  return (
    <>
      {/* After a reveal, the live scores that came before it can still be read. */}
      {policy.live && policy.revealed && reveal.count > 0 && (
        <Select
          label="Scores"
          options={[
            ['', 'Revealed'],
            ['public', 'Live (public part)'],
          ]}
          value={basis === 'public' ? basis : ''}
          onChange={({ target }) => set({ basis: target.value, reveal: undefined })}
        />
      )}
      {version && version !== String(live) && (
        <Select
          label="Test set"
          options={[
            ['', `Version ${live} (live)`],
            [version, `Version ${version}`],
          ]}
          value={version}
          onChange={({ target }) => set({ version: target.value })}
        />
      )}
    </>
  );
}
