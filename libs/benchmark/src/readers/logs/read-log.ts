import { counted, InputError, type Problem, ProblemList } from '@holdout/formats';
import type { LoggedRun, PredictionRequest } from '../../model/index.js';
import { load } from '../files.js';
import { IdMatcher } from '../tables/id-matcher.js';
import { chooseIds, OWN_TASK_ADVICE } from './choose-ids.js';
import { type Log, refuseLog } from './entries.js';
import { readInspect } from './inspect.js';
import { readLmEval } from './lm-eval.js';
import { readOpenAiBatch } from './openai-batch.js';
import type { LogKind } from './recognise.js';

const BY_POSITION = `The tool's numbers are only positions, which start again in each subject. ${OWN_TASK_ADVICE}`;

/** What to add to a problem with the ids, by its code. */
const ADVICE: Record<LogKind, Partial<Record<string, string>>> = {
  'lm-eval': {
    'missing-ids': "Run the harness without `--limit`, and send every subject's file.",
    'unknown-ids': BY_POSITION,
    'repeated-ids': BY_POSITION,
  },
  inspect: {
    'missing-ids': 'Run Inspect to its end, and without `--limit`.',
    'unknown-ids': OWN_TASK_ADVICE,
  },
  'openai-batch': {
    'missing-ids': "If requests failed, send the batch's `_error.jsonl` with its `_output.jsonl`.",
    'unknown-ids': "Give each request its example's id as `custom_id`.",
  },
};

/** The model's outputs for each of a task's rows, from the files of one run of an evaluation tool. */
export async function readLog(kind: LogKind, request: PredictionRequest): Promise<LoggedRun> {
  const { task, source, companions, limits } = request;
  const logs: Log[] = [];
  for (const part of [source, ...companions]) {
    const file = await load(part);
    if (kind === 'inspect') logs.push(await readInspect(file, request));
    else logs.push((kind === 'lm-eval' ? readLmEval : readOpenAiBatch)(file, limits));
  }
  const entries = logs.flatMap((log) => log.entries);
  if (entries.length === 0) refuseLog(source.name, 'This log has no examples. Run the tool again.');

  const { ids, warnings } = chooseIds(logs, task);
  const matcher = new IdMatcher(task);
  const outputs = new Array<LoggedRun['outputs'][number]>(task.size);
  entries.forEach((entry, at) => {
    const place = matcher.place(ids[at]);
    if (place >= 0) outputs[place] = entry.outputs;
  });
  const problems = new ProblemList(source.name, limits);
  matcher.report(problems, entries.length);
  if (!problems.isEmpty) {
    throw new InputError(problems.toArray().map((problem) => withAdvice(problem, kind)));
  }
  return { outputs, warnings: [...warnings, ...logs.flatMap(warnOfFailures)] };
}

function withAdvice(problem: Problem, kind: LogKind): Problem {
  const advice = ADVICE[kind][problem.code];
  return advice ? { ...problem, message: `${problem.message} ${advice}` } : problem;
}

function warnOfFailures({ file, entries }: Log): Problem[] {
  const failures = entries.reduce((sum, entry) => sum + entry.failures, 0);
  if (failures === 0) return [];
  const message = `${counted(failures, 'request')} to the model failed. Each counts as a wrong answer.`;
  return [{ code: 'failed-requests', file, message }];
}
