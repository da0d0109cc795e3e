/** What evaluation tools call their files. */
import type { FileNaming, SubmittedFile } from '../../model/index.js';

const TIME = String.raw`\d{4}-\d\d-\d\dT[\d.-]+`;
const SAMPLES = new RegExp(String.raw`(?:^|/)samples_([^/]+)_(${TIME})\.jsonl(?:\.gz)?$`);
const BATCH = /(?:^|\/)(batch(?:_[^/]*)?)_(output|errors?)\.jsonl(?:\.gz)?$/;
const INSPECT_STEM = /^(\d{4}-\d\d-\d\dT[\d+-]+_.+)_[A-Za-z\d]{22}$/;
export const HARNESS_RESULTS = new RegExp(String.raw`^results_${TIME}\.json$`);
const INSPECT_LISTING = /^(logs|listing|eval-set)\.json$/;

/** For a file that may be one of several of a run: which run, and which part of it. */
export function partOfLog(path: string): { run: string; part: string } | undefined {
  const [samples, batch] = [SAMPLES.exec(path), BATCH.exec(path)];
  if (samples) return { run: samples[2], part: samples[1] };
  return batch ? { run: batch[1], part: batch[2] } : undefined;
}

const isNamedAsLog = ({ base, stem, extension }: SubmittedFile): boolean =>
  extension === 'eval' || INSPECT_STEM.test(stem) || partOfLog(base) !== undefined;

/** A log's name without the `T` of its time and Inspect's random id, in which a short task name can turn up. */
export const withoutLogStamps = (stem: string): string =>
  stem.replace(INSPECT_STEM, '$1').replace(/(?<=\d{4}-\d\d-\d\d)T(?=\d\d-\d\d-\d\d)/, '-');

/** For a task type that reads logs. The tools' summaries lie beside the logs, and are never read. */
export const LOG_NAMING: FileNaming = {
  extensions: /^eval$/,
  isOwnFile: isNamedAsLog,
  isCompanion: ({ base, alone }) =>
    HARNESS_RESULTS.test(base) || (!alone && INSPECT_LISTING.test(base)),
};
