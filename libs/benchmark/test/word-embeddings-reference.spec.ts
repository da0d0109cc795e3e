import { readFileSync } from 'node:fs';
import { describeWithReference, readReference, readReferenceJson } from '@holdout/testing';
import { codes, problemsOf } from './harness.js';
import { taskOf } from './task-of.js';

const edgeCases: any[] = JSON.parse(
  readFileSync(new URL('fixtures/embeddings-edge-cases.json', import.meta.url), 'utf8'),
);

function open({ metric, options }: any, gold: string | Buffer) {
  const settings = {
    ignoreCase: options.case_insensitive,
    vocabularyLimit: options.restrict_vocab,
  };
  const task = metric.includes('analogy')
    ? { type: 'word-analogy', metrics: 'accuracy' }
    : { type: 'word-similarity', metrics: ['spearman', 'pearson'] };
  return taskOf({ ...task, options: settings }, gold);
}

/** Dropping unknown words is not offered. Cases that drop some still bind the counts. */
async function expectAgreement(one: any, gold: string | Buffer, predictions: string | Buffer) {
  const { options, expected } = one;
  const { metrics, breakdown } = await (await open(one, gold)).result(predictions);
  if ('accuracy' in expected) {
    expect(metrics.accuracy.median! / 100).toBeCloseTo(expected.correct / expected.questions, 9);
    const correct = new Map(breakdown![0].rows.map(({ name, values }) => [name, values[1]]));
    for (const section of expected.sections) {
      expect([one.name, correct.get(section.section) ?? 0]).toEqual([one.name, section.correct]);
    }
    return;
  }
  if ('oov_percent' in expected) {
    expect(breakdown![0].rows[0].values[2]).toBeCloseTo(100 - expected.oov_percent, 9);
    if (!options.dummy4unknown && expected.oov_percent > 0) return;
  }
  for (const id of ['spearman', 'pearson']) {
    if (expected[id] === null) expect(metrics[id].median).toBeNull();
    else expect(metrics[id].median! / 100).toBeCloseTo(expected[id], 6);
  }
}

const BAD_GOLD: Record<string, string> = {
  'similarity/one-pair': 'constant-gold',
  'similarity/constant-gold': 'constant-gold',
  'analogy/no-section-header': 'missing-section',
};
const BAD_VECTORS: Record<string, string> = {
  'similarity/all-oov': 'no-known-pairs',
  'similarity/duplicate-vector': 'repeated-word',
  'similarity/header-count-too-large': 'truncated-file',
  'similarity/row-too-short': 'bad-vector',
};

describe("gensim's edge cases", () => {
  it.each(edgeCases)('$name', async (one) => {
    if (one.name in BAD_GOLD) {
      expect(codes(await problemsOf(() => open(one, one.gold)))).toEqual([BAD_GOLD[one.name]]);
    } else if (one.name in BAD_VECTORS) {
      const { problems } = await (await open(one, one.gold)).send(one.predictions);
      expect(codes(problems)).toEqual([BAD_VECTORS[one.name]]);
    } else {
      await expectAgreement(one, one.gold, one.predictions);
    }
  });
});

describeWithReference('real vectors and answers', () => {
  it('agree with gensim', async () => {
    const cases = readReferenceJson('embeddings', 'cases.json');
    expect(cases).toHaveLength(42);
    for (const one of cases) {
      const [gold, file] = [one.gold, one.predictions].map((path) =>
        readReference('embeddings', path),
      );
      if (one.expected.error) {
        const { problems } = await (await open(one, gold)).send(file);
        expect(codes(problems)).toEqual(['no-known-pairs']);
      } else {
        await expectAgreement(one, gold, file);
      }
    }
  }, 300_000);
});
