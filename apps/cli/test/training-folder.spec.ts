import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import {
  evaluateSubmission,
  importTestSet,
  parseDefinition,
  summariseTasks,
} from '@holdout/benchmark';
import { DEFAULT_LIMITS, fileSource, openPaths, openUploads } from '@holdout/formats';
import { packSubmission } from '../src/local/pack.js';

const DEFINITION = `
slug: mixed
title: GLUE and SQuAD
feedback: full
seeds: 5
preset: glue-dev-8
tasks:
  - { name: SQuAD, preset: squad-2.0, weight: 0, gold: squad.jsonl }
`;
const SEEDS = [1, 2, 3, 13, 42];
const GLUE = ['cola', 'sst2', 'mrpc', 'stsb', 'qqp', 'mnli', 'qnli', 'rte'];
const LEFT_BY_TRAINER = [
  ...['README.md', 'all_results.json', 'eval_results.json', 'train_results.json'],
  ...['predict_results.json', 'trainer_state.json', 'training_args.bin', 'config.json'],
  ...['model.safetensors', 'tokenizer.json', 'tokenizer_config.json', 'special_tokens_map.json'],
  ...['added_tokens.json', 'vocab.txt', 'vocab.json', 'merges.txt', 'spiece.model'],
  ...['runs/Jan05_10-00-00_host/events.out.tfevents.1.host.0', 'checkpoint-500/optimizer.pt'],
  ...['checkpoint-500/trainer_state.json', 'checkpoint-500/eval_predictions.json'],
];

const table = (column: string, task: string) => {
  const labels = /nli|rte/i.test(task)
    ? ['entailment', /^m/i.test(task) ? 'neutral' : 'not_entailment']
    : [0, 1];
  return `index\t${column}\n${[0, 1, 0, 1].map((label, at) => `${at}\t${labels[label]}\n`).join('')}`;
};

/** The first `right` of the five questions are answered rightly; the last has no answer. */
function leftByRunQa(right: number): Record<string, string> {
  const map = (value: (at: number) => unknown, split = 'dev') =>
    JSON.stringify(Object.fromEntries([0, 1, 2, 3, 4].map((at) => [split + at, value(at)])));
  return {
    'eval_predictions.json': map((at) => (at < right ? `word${at}` : 'other')),
    'eval_nbest_predictions.json': map(() => [{ text: 'other', probability: 1 }]),
    'eval_null_odds.json': map((at) => at - 3.5),
    'predict_predictions.json': map(() => 'other', 'test'),
    'predict_nbest_predictions.json': map(() => [], 'test'),
    'predict_null_odds.json': map(() => 0, 'test'),
  };
}

let root: string;
beforeEach(() => (root = mkdtempSync(join(tmpdir(), 'holdout-test-'))));
afterEach(() => rmSync(root, { recursive: true }));

function write(path: string, content: string) {
  mkdirSync(dirname(join(root, 'out', path)), { recursive: true });
  writeFileSync(join(root, 'out', path), content);
}

it.each([
  ['{task}/seed{seed}', 'squad_v2'],
  ['seed-{seed}/{task}', 'squad'],
  ['seed-{seed}/{task}', 'qa'],
  ['{task}/{seed}', 'squad2'],
  ['bert-base-{task}-seed{seed}', 'squad-v2.0'],
])(
  'scores five seeds of run_glue.py and run_qa.py in %s (%s), packed or not',
  async (layout, qa) => {
    SEEDS.forEach((seed, run) => {
      const folder = (task: string) => layout.replace('{task}', task).replace('{seed}', `${seed}`);
      for (const task of [...GLUE, qa]) {
        for (const name of LEFT_BY_TRAINER) write(`${folder(task)}/${name}`, '{}');
      }
      for (const task of [...GLUE, 'mnli-mm']) {
        write(
          `${folder(task.replace('-mm', ''))}/predict_results_${task}.txt`,
          table('prediction', task),
        );
      }
      for (const [name, content] of Object.entries(leftByRunQa(run)))
        write(`${folder(qa)}/${name}`, content);
    });
    write('null_threshold.txt', '0');

    const { phases, tracks } = parseDefinition(DEFINITION);
    const questions = [0, 1, 2, 3, 4].map((at) => ({
      id: `dev${at}`,
      answers: at < 4 ? [`word${at}`] : [],
    }));
    const open = (name: string) => {
      const content = name === 'squad.jsonl' ? JSON.stringify(questions) : table('label', name);
      return { name, read: () => Promise.resolve(Buffer.from(content)) };
    };
    const { testSet } = await importTestSet(phases[0], open, DEFAULT_LIMITS);
    const paths = [join(root, 'out')];
    const { uploads } = await packSubmission(paths, summariseTasks(testSet.manifest), 5, root);
    const sent = uploads.map(({ path, name }) => fileSource(path, name));

    for (const bundles of [
      await openPaths(paths, DEFAULT_LIMITS),
      await openUploads(sent, DEFAULT_LIMITS),
    ]) {
      const { problems, result } = await evaluateSubmission(
        testSet,
        tracks[0],
        bundles,
        DEFAULT_LIMITS,
      );
      expect(problems).toEqual([]);
      expect(result!.score.median).toBeCloseTo(100, 9);
      expect(result!.tasks.SQuAD.score.seeds).toEqual([20, 40, 60, 80, 100]);
    }
  },
);
