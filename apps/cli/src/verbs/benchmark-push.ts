import type { Schemas } from '@holdout/client';
import { readLocalBenchmark } from '../local-benchmark.js';
import { report, type ReportOptions } from '../output.js';
import { connect } from '../remote/connect.js';
import { pushBenchmark } from '../remote/push-benchmark.js';
import { renderProblems } from '../render/problems.js';
import { uploadProgress } from '../render/upload-progress.js';

export async function run(directory: string, options: ReportOptions): Promise<void> {
  const benchmark = await readLocalBenchmark(directory);
  const pushed = await pushBenchmark(connect(), benchmark, uploadProgress());
  report(options, pushed, render);
  if (pushed.status !== 'imported') process.exitCode = 1;
}

function render(pushed: Schemas['Import']): string {
  const { slug, status, versions } = pushed;
  const phases = versions.map(({ phase, version, isNew, isLive }) =>
    isLive
      ? `Phase ${phase} ${isNew ? 'has' : 'keeps'} version ${version} of its test set.`
      : `Phase ${phase}: this is version ${version}, which is not live. The entries are rescored beside the board. Run:\n` +
        ['preview', 'switch']
          .map((verb) => `  holdout benchmark ${verb} ${slug} ${version} --phase ${phase}`)
          .join('\n'),
  );
  const verdict = status === 'imported' ? `${slug} is pushed.` : 'Nothing was changed.';
  return [...renderProblems(pushed), ...phases, verdict].join('\n');
}
