import { createMetric, findEntities, MetricError, score, scoreEntityTypes } from '@holdout/metrics';
import { describeWithReference, readReference, readReferenceJson } from '@holdout/testing';
import { expectClose, readFixture } from './cases.js';

function expectSeqeval(gold: string[][], predictions: string[][], scheme: any, expected: any) {
  const options = scheme ? { mode: 'strict', scheme } : {};
  if (expected.error) {
    return expect(() => score('entity-f1', gold, predictions, options)).toThrow(MetricError);
  }
  for (const average of ['micro', 'macro', 'weighted']) {
    for (const [name, value] of Object.entries<any>(expected[average])) {
      expectClose(score(`entity-${name}`, gold, predictions, { ...options, average }), value);
    }
  }
  const types = scoreEntityTypes(gold, predictions, scheme);
  const wanted = new Map(Object.entries<any>(expected.perType));
  expect(types.map(({ type }) => type)).toEqual([...wanted.keys()].sort());
  expect(types.reduce((sum, one) => sum + one.predicted, 0)).toBe(expected.predictedEntities);
  for (const one of types) {
    for (const key of ['precision', 'recall', 'f1', 'support'] as const) {
      expectClose(one[key], wanted.get(one.type)[key]);
    }
  }
}

describe('seqeval edge cases', () => {
  const cases = readFixture('ner-edge-cases.json')
    .flatMap((edge) => edge.options.modes.map((mode: string) => ({ ...edge, mode })))
    .filter(({ mode }) => mode !== 'strict:IOE1');

  it.each(cases)('$name, $mode', ({ gold, predictions, mode, expected: { [mode]: expected } }) => {
    const scheme = mode.split(':')[1];
    expectSeqeval(gold, predictions, scheme, expected);
    if (expected.error) return;
    const spans = (sentences: string[][]) =>
      sentences.flatMap((tags, row) =>
        findEntities(tags, scheme).map(({ type, start, end }) => [row, type, start, end]),
      );
    expect(spans(gold)).toEqual(expected.goldSpans);
    expect(spans(predictions)).toEqual(expected.predictedSpans);
  });
});

describeWithReference('seqeval on real predictions', () => {
  const column = (name: string, at: number) =>
    String(readReference(`ner/${name}`))
      .trim()
      .split(/\n\s*\n/)
      .map((block) => block.split('\n').map((line) => line.trim().split(/[ \t]/).at(at)!));

  it('agrees in every mode and scheme', () => {
    const cases: any = readReferenceJson('ner/cases.json');
    expect(cases).toHaveLength(23);
    for (const { gold, predictions, options, expected } of cases) {
      const predicted = column(predictions, options.predictionColumn);
      expectSeqeval(column(gold, options.goldColumn), predicted, options.scheme, expected);
    }
  }, 120_000);
});

describe('entity metrics', () => {
  it('drop positions whose gold is -100 before they look for entities', () => {
    const gold = [[-100, 'B-PER', '-100', 'I-PER', -100]];
    const predictions = [['B-LOC', 'B-PER', 'O', 'I-PER', -100]];
    expect(score('entity-f1', gold, predictions, { mode: 'strict' })).toBe(1);
  });

  it.each([
    [['B-PER'], [['B-PER']], 'gold of row 0 must be a list'],
    [[['B-PER']], ['B'], 'prediction of row 0 must be a list'],
    [[[1]], [['O']], 'gold tags of row 0 must be strings'],
    [[['O']], [[-100]], 'predicted tags of row 0 must be strings'],
  ])('refuse %j with %j', (gold, predictions, message) => {
    expect(() => score('entity-f1', gold, predictions)).toThrow(message);
  });

  it('refuse a scheme that the default mode would not heed', () => {
    expect(() => createMetric('entity-f1', { scheme: 'BILOU' })).toThrow('Set "mode" to strict');
  });
});
