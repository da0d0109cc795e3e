import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  harnessRow,
  inspectEval,
  inspectSample,
  jsonl,
  samplesName,
} from '../libs/benchmark/test/samples/logs.js';
import { folderOf } from './support/files.js';
import { pushPets } from './support/pets.js';
import { QUIZ_FILES, quizDefinition } from './support/quiz.js';
import { ADMIN_TOKEN, Site } from './support/site.js';

let site: Site;
beforeAll(async () => {
  site = await Site.create();
  await site.push(quizDefinition('quiz'), QUIZ_FILES);
});

/** Downloads the task, and returns its rows and an empty folder for its logs. */
async function download(tool: string) {
  const folder = folderOf({});
  await site.cli(undefined, 'benchmark', 'download', 'quiz', folder, '--for', tool);
  const data = readFileSync(join(folder, tool, 'data/holdout_quiz.jsonl'), 'utf8');
  const logs = join(folder, tool, 'logs');
  mkdirSync(logs);
  return {
    logs,
    rows: data
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  };
}

async function scoreOf(path: string) {
  const flags = ['--name', 'Always B', '--baseline', '--json'];
  const { stdout } = await site.cli(ADMIN_TOKEN, 'submit', 'quiz', path, ...flags);
  return JSON.parse(stdout).result.score.median;
}

it("scores the harness's folder for the task that was downloaded", async () => {
  const { logs, rows } = await download('lm-eval');
  const log = jsonl(rows.map((doc, at) => harnessRow(at, [-2, -1], doc)));
  writeFileSync(join(logs, samplesName('holdout_quiz')), log);
  expect(await scoreOf(logs)).toBeCloseTo(200 / 3);
});

it("scores Inspect's log, alone or in its folder", async () => {
  const { logs, rows } = await download('inspect');
  const file = join(logs, 'run.eval');
  writeFileSync(file, await inspectEval(rows.map((row) => inspectSample(row.holdout_id, 'B'))));
  for (const path of [file, logs]) expect(await scoreOf(path)).toBeCloseTo(200 / 3);
});

it('says why a benchmark has no task for a tool', async () => {
  await pushPets(site, 'pets');
  const { status, body } = await site.call('benchmarks/pets/tool-task?for=inspect');
  expect([status, body.problems[0].code]).toEqual([422, 'no-log-tasks']);
});
