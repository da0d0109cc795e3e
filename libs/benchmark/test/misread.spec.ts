import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { evaluateSubmission, importTestSet, parseDefinition } from '@holdout/benchmark';
import { DEFAULT_LIMITS, fileSource, InputError, openPaths } from '@holdout/formats';
import { repositoryRoot } from '@holdout/testing';
import { problemsOf } from './harness.js';
import { problem } from './task-of.js';

/** Synthetic files with the faults that people report in other scorers. Each folder runs with `holdout score`. */
const ROOT = join(repositoryRoot, 'libs/benchmark/test/fixtures/misread');

const SCORED: [name: string, score: number][] = [
  ['cls-fasttext-prefix', 87.5],
  ['cls-header-as-in-gold', 250 / 3],
  ['cls-prediction-label-column', 250 / 3],
  ['gen-label-beats-predict', 69.73106944151363],
  ['gen-text-beats-response', 69.73106944151363],
  ['ir-empty-judgements', 200 / 3],
  ['ir-four-columns', 100],
  ['ir-json-pairs', 100],
];

const WARNED: [name: string, code: string, words: string][] = [
  ['bleu-csv-quoted-lines', 'quoted-texts', 'CSV'],
  ['bleu-japanese-zh', 'unfit-tokeniser', 'tokenize: char'],
  ['bleu-moses-escapes', 'escaped-characters', '&apos;'],
  ['bleu-score-prefix', 'looks-like-data', 'score'],
  ['ir-no-known-document', 'no-judged-documents', 'prefix'],
  ['ir-query-finds-itself', 'query-finds-itself', 'own id'],
  ['ner-prediction-before-gold', 'column-assumed', 'column 3, but could be in column 2'],
  ['qa-chinese-f1', 'unfit-tokeniser', 'language: zh'],
  ['qa-never-abstains', 'never-abstains', 'empty text'],
  ['qa-spaced-punctuation', 'already-tokenised', 'spaces around punctuation'],
  ['qa-special-tokens', 'special-tokens', 'skip_special_tokens'],
  ['qa-word-for-no-answer', 'word-for-no-answer', '"unanswerable"'],
  ['reg-nearly-constant', 'nearly-constant', '2.84'],
  ['reg-negative-correlation', 'negative-correlation', 'distance'],
  ['rouge-n-separator', 'special-tokens', '<n>'],
  ['rouge-t-tags', 'special-tokens', '<t>'],
  ['rouge-vietnamese', 'unfit-tokeniser', 'tokenize: unicode'],
];

const REFUSED: [name: string, code: string, words: string][] = [
  ['ids-rounded-by-spreadsheet', 'unknown-ids', 'rounded'],
  ['ner-bmes', 'bad-tag', 'prefix M of the BMES'],
];

/** Throws the problems of the gold, and returns those of the submission. */
async function score(name: string) {
  const inBenchmark = (path: string) => join(ROOT, name, 'benchmark', path);
  const { phases, tracks } = parseDefinition(readFileSync(inBenchmark('benchmark.yaml'), 'utf8'));
  const open = (path: string) => fileSource(inBenchmark(path), path);
  const { testSet, warnings } = await importTestSet(phases[0], open, DEFAULT_LIMITS);
  const bundles = await openPaths([join(ROOT, name, 'submission')], DEFAULT_LIMITS);
  const outcome = await evaluateSubmission(testSet, tracks[0], bundles, DEFAULT_LIMITS);
  return { ...outcome, allWarnings: [...warnings, ...outcome.warnings, ...outcome.findings] };
}

describe('files that are easy to misread', () => {
  it('each have an expectation', () => {
    const names = [...SCORED, ...WARNED, ...REFUSED].map(([name]) => name);
    expect(names.toSorted()).toEqual(readdirSync(ROOT).toSorted());
  });

  it.each(SCORED)('%s scores %d', async (name, expected) => {
    const { problems, result } = await score(name);
    expect(problems).toEqual([]);
    expect(result!.score.median).toBeCloseTo(expected, 9);
  });

  it.each(WARNED)('%s is scored with the warning %s', async (name, code, words) => {
    const { status, allWarnings } = await score(name);
    expect(status).toBe('scored');
    expect(allWarnings).toContainEqual(problem(code, undefined, words));
  });

  it.each(REFUSED)('%s is refused as %s', async (name, code, words) => {
    const problems = await problemsOf(async () => {
      throw new InputError((await score(name)).problems);
    });
    expect(problems).toContainEqual(problem(code, undefined, words));
  });
});
