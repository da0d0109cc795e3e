/** Recognises the logs of evaluation harnesses, which hold the gold beside a model's output. */
import { decodeText, isInspectArchive, isWide, type Problem } from '@holdout/formats';

export type LogKind = 'lm-eval' | 'inspect' | 'openai-batch';

const TITLES: Record<LogKind, string> = {
  'lm-eval': 'a log of lm-evaluation-harness',
  inspect: 'an Inspect log',
  'openai-batch': "the output of OpenAI's Batch API",
};

/** A log's JSON has all the keys of one of these. */
const SIGNATURES: [LogKind, string[]][] = [
  ['lm-eval', ['doc_id', 'resps']],
  ['lm-eval', ['doc_id', 'filtered_resps']],
  ['lm-eval', ['results', 'configs', 'n-shot']],
  ['inspect', ['eval', 'run_id', 'task_id', 'plan']],
  ['inspect', ['epoch', 'target', 'scores']],
  ['openai-batch', ['custom_id', 'response', 'status_code']],
  ['openai-batch', ['custom_id', 'response', 'error']],
];

/** Long enough for a first record with a prompt of many shots. */
const SAMPLE_BYTES = 1024 * 1024;

export function logKindOf(bytes: Buffer, file: string): LogKind | undefined {
  if (isInspectArchive(file, bytes)) return 'inspect';
  const sample = (length: number): string => bytes.toString('utf8', 0, length);
  if (!/^[\s\0\ufeff\ufffd]*(?:[[{]|```|\/\/)/.test(sample(64))) return undefined;
  const text = isWide(bytes) ? decodeText(bytes, file) : sample(SAMPLE_BYTES);
  // A long document can push the other keys out of the sample.
  if (/^\{"doc_id": \d+, "doc": \{/.test(text)) return 'lm-eval';
  const hasKey = (key: string): boolean => text.includes(`"${key}":`);
  return SIGNATURES.find(([, keys]) => keys.every(hasKey))?.[0];
}

/** Given the path of a file that marks an unpacked `.eval` log, this gives the log's. */
export const inspectArchiveOf = (path: string): string | undefined =>
  /^(|.*\/)(?:_journal\/start|samples\/[^/]+_epoch_\d+)\.json$/.exec(path)?.[1];

export function logProblem(kind: LogKind, file: string | undefined): Problem {
  const message =
    `This is ${TITLES[kind]}, which a task of this type cannot read. Write the model's answers to ` +
    'a file of their own, with the columns `id` and `prediction`.';
  return { code: 'harness-log', ...(file && { file }), message };
}
