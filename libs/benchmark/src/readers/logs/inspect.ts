/** Inspect's logs, as `.json` or `.eval`. */
import { isInspectArchive, type Limits, openInspectArchive, quote } from '@holdout/formats';
import { groupBy, type PredictionRequest } from '../../model/index.js';
import { loaded, type LoadedFile } from '../files.js';
import {
  idFieldsOf,
  isKey,
  listAt,
  type Log,
  type LogEntry,
  recordsOf,
  refuseLog,
  textOfContent,
  valueAt,
} from './entries.js';

/** An archive may have this many members for each example, beyond the usual limit. */
const MEMBERS_PER_EXAMPLE = 100;

const HEADER_OR_SAMPLE = /^(_journal\/start|header|samples\/.*_epoch_\d+)\.json$/;

interface Sample extends LogEntry {
  epoch: number;
}

export async function readInspect(
  file: LoadedFile,
  { task, limits }: PredictionRequest,
): Promise<Log> {
  const samples: Sample[] = [];
  let dataset: unknown;
  const archiveMembers = limits.archiveMembers + task.size * MEMBERS_PER_EXAMPLE;
  for await (const record of recordsIn(file, { ...limits, archiveMembers })) {
    const isHeader = valueAt(record, 'eval') !== undefined;
    if (isHeader) dataset = valueAt(record, 'eval', 'dataset');
    for (const sample of isHeader ? listAt(record, 'samples') : [record]) {
      samples.push(readSample(sample, file.name));
    }
  }
  if (samples.length === 0) {
    const message =
      'This log has no samples. Run Inspect to its end, and without `--no-log-samples`.';
    refuseLog(file.name, message);
  }
  const entries = joinEpochs(samples, file.name);
  return { file: file.name, entries, positions: positionsOf(entries, dataset) };
}

async function* recordsIn(file: LoadedFile, limits: Limits): AsyncGenerator {
  const { name, bytes } = file;
  const members = isInspectArchive(name, bytes)
    ? await openInspectArchive(name, bytes, HEADER_OR_SAMPLE, limits)
    : [file];
  for (const member of members) {
    for (const { value } of recordsOf(loaded(name, await member.read()), limits)) yield value;
  }
}

function readSample(sample: unknown, file: string): Sample {
  const [id, epoch, output] = ['id', 'epoch', 'output'].map((key) => valueAt(sample, key));
  const choice = valueAt(output, 'choices', 0);
  const text = textOfContent(valueAt(choice, 'message', 'content'));
  if (!isKey(id) || typeof epoch !== 'number' || !output || text === undefined) {
    refuseLog(
      file,
      'A sample lacks its `id`, `epoch` or `output`. Send the log as Inspect wrote it.',
    );
  }
  const ids = idFieldsOf(valueAt(sample, 'metadata'));
  // A sample's `error` is not looked at: it may be that of a scorer, after the model answered.
  return { key: String(id), epoch, ids, outputs: [text], failures: Number(choice === undefined) };
}

/** Every example must have every epoch, or one could keep only the attempts that went well. */
function joinEpochs(samples: Sample[], file: string): LogEntry[] {
  const epochs = [...new Set(samples.map(({ epoch }) => epoch))].sort((a, b) => a - b);
  return groupBy(samples, ({ key }) => key).map((own) => {
    own.sort((a, b) => a.epoch - b.epoch);
    const [{ key, ids }] = own;
    if (own.length !== epochs.length || own.some(({ epoch }, at) => epoch !== epochs[at])) {
      const message =
        `The sample ${quote(key)} does not have each of the log's epochs once. ` +
        'Finish the run with `inspect eval-retry`, and send its log.';
      refuseLog(file, message);
    }
    const failures = own.reduce((sum, sample) => sum + sample.failures, 0);
    return { key, ids, outputs: own.flatMap(({ outputs }) => outputs), failures };
  });
}

/** Inspect numbers samples that have no id from 1, and does so after the data set is shuffled. */
function positionsOf(entries: LogEntry[], dataset: unknown): Log['positions'] {
  const countsUp = (keys: unknown[]): boolean =>
    keys.every((key, at) => String(key) === `${at + 1}`);
  if (!countsUp(entries.map(({ key }) => key).sort((a, b) => Number(a) - Number(b))))
    return undefined;
  // Ids that are listed out of order were given before any shuffling.
  const areShuffled =
    valueAt(dataset, 'shuffled') === true && countsUp(listAt(dataset, 'sample_ids'));
  return { from: 1, areShuffled };
}
