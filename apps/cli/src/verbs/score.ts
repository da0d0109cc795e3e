import type { TableFormat } from '@holdout/formats';
import type { BoardOptions } from '../choose.js';
import { localScorer } from '../local-scorer.js';
import { progress, report } from '../output.js';
import { renderPaperRow } from '../render/paper-row.js';
import { renderProblems } from '../render/problems.js';
import { renderSubmission } from '../render/submission.js';

interface Options extends BoardOptions {
  benchmark: string;
  name?: string;
  format?: TableFormat;
  details?: boolean;
}

export async function run(paths: string[], options: Options): Promise<void> {
  const scored = await (await localScorer(options.benchmark, options))(paths);
  const submission = {
    ...scored,
    name: options.name ?? scored.name,
    result: scored.result && { version: 1, ...scored.result },
    spreads: undefined,
  };
  const { format, details } = options;
  if (format && submission.result) {
    renderProblems(submission).forEach((warning) => progress(warning));
    console.log(renderPaperRow(submission.name, submission.result, format));
  } else if (format) {
    progress(renderSubmission(submission));
  } else {
    report(options, submission, () => renderSubmission(submission, details));
  }
  if (submission.status !== 'scored') process.exitCode = 1;
}
