import fc from 'fast-check';
import { createMetric, MetricError, metricIds, score, splitWords } from '@holdout/metrics';
import { describeWithReference, readReference, readReferenceJson } from '@holdout/testing';
import { Characters } from '../src/texts/characters.js';
import { NgramMatcher } from '../src/texts/ngrams.js';
import { porterStem } from '../src/texts/porter.js';
import { Subsequences } from '../src/texts/subsequences.js';
import { TOKENIZERS } from '../src/texts/tokenizers.js';
import { numberWords, Vocabulary } from '../src/texts/vocabulary.js';
import { expectClose, readFixture } from './cases.js';

const ROUGES = ['rouge1', 'rouge2', 'rougeL', 'rougeLsum'];

/** `files[r][i]` is reference r of segment i, or null. */
function expectSacrebleu(
  { metric, options, expected }: any,
  files: any[][],
  predictions: string[],
) {
  const gold = files[0].map((_, row) => files.flatMap((file) => file[row] ?? []));
  const value = score(options.word_order === 2 ? 'chrf++' : metric, gold, predictions, {
    tokenize: options.tokenize,
    lowercase: options.lowercase,
    smooth: options.smooth_method,
    effectiveOrder: options.effective_order,
    whitespace: options.whitespace,
    epsSmoothing: options.eps_smoothing,
  });
  expectClose(100 * value!, expected.score);
}

function expectRouge({ options, expected }: any, gold: any[], predictions: string[]) {
  for (const id of ROUGES) {
    const of = (measure?: string) =>
      score(id, gold, predictions, { stem: options.use_stemmer, measure });
    expectClose(of(), expected[id].fmeasure);
    expectClose(of('precision'), expected[id].precision);
    expectClose(of('recall'), expected[id].recall);
  }
}

function tokenize(name: keyof typeof TOKENIZERS, text: string) {
  const tokens: string[] = [];
  TOKENIZERS[name](text, (whole, start, end) => tokens.push(whole.text.slice(start, end)));
  return tokens;
}

describe('translation edge cases', () => {
  it.each(readFixture('translation-edge-cases.json'))('$name', (edge) => {
    expectSacrebleu(edge, edge.gold, edge.predictions);
    if (!edge.expected.prediction_tokens) return;
    const { tokenize: name, lowercase } = edge.options;
    const tokens = edge.predictions.map((text: string) =>
      tokenize(name, lowercase ? text.toLowerCase() : text),
    );
    expect(tokens).toEqual(edge.expected.prediction_tokens);
  });
});

describe('summarisation edge cases', () => {
  it.each(readFixture('summarization-edge-cases.json'))('$name', (edge) => {
    expectRouge(edge, [edge.gold], [edge.predictions]);
  });
});

describeWithReference('real translations and summaries', () => {
  const lines = (...path: string[]) =>
    readReference(...path)
      .toString()
      .replace(/\n$/, '')
      .split('\n')
      .map((line) => line.trimEnd());

  it('agree with sacreBLEU in every case', () => {
    const cases = readReferenceJson('translation', 'cases.json');
    expect(cases).toHaveLength(146);
    for (const one of cases) {
      const files = one.gold.map((path: string) => lines('translation', path));
      expectSacrebleu(one, files, lines('translation', one.predictions));
    }
  }, 120_000);

  it('agree with rouge-score in every case', () => {
    const texts = (path: string) =>
      lines('summarization', path).map((line) =>
        path.endsWith('.jsonl') ? JSON.parse(line).summary : line,
      );
    const cases = readReferenceJson('summarization', 'cases.json');
    expect(cases).toHaveLength(12);
    for (const one of cases) expectRouge(one, texts(one.gold), texts(one.predictions));
  }, 120_000);

  it('have the stems that NLTK gives', () => {
    const stems = lines('summarization', 'stems.tsv')
      .map((line) => line.split('\t'))
      .filter(([word]) => word.length > 3);
    expect(stems.length).toBeGreaterThan(7000);
    expect(stems.filter(([word, stem]) => porterStem(word) !== stem)).toEqual([]);
  });
});

it('splits punctuation as the rules of 13a do, one after another', () => {
  const byRules = (text: string) =>
    splitWords(
      text
        .replace(/[!-&(-+/:-@[-`{-~]/g, ' $& ')
        .replace(/([^0-9])([.,])/g, '$1 $2 ')
        .replace(/([.,])([^0-9])/g, ' $1 $2')
        .replace(/([0-9])-/g, '$1 - '),
    );
  const unit = fc.constantFrom(...`..,,--0099aé😀'($~/ \x1c\xa0\ufeff`);
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      expect(tokenize('13a', text)).toEqual(byRules(` ${text} `));
      expect(tokenize('zh', text)).toEqual(byRules(splitWords(text).join(' ')));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

it('numbers words alike if and only if they are alike, however many there are', () => {
  const words = fc.sample(fc.string({ unit: fc.constantFrom(...'abcé'), maxLength: 8 }), {
    seed: 1,
    numRuns: 6000,
  });
  const vocabulary = new Vocabulary();
  const numbers = new Map<string, number>();
  for (const word of words.slice(0, 5000)) {
    numbers.set(word, numbers.get(word) ?? numbers.size + 1);
    vocabulary.learn(new Characters().load(`a${word}b`), 1, word.length + 1);
  }
  const read = vocabulary.reader();
  expect(numbers.size).toBeGreaterThan(2048);
  expect(numberWords(words, read)).toEqual(words.map((word) => numbers.get(word) ?? 0));
});

it('matches as many n-grams by bits, for one reference, as by hashing, for it twice', () => {
  const matcher = new NgramMatcher();
  const tokens = (max: number) => fc.array(fc.nat(max), { maxLength: 200, size: 'max' });
  const texts = fc.constantFrom(0, 1, 3, 3000).chain((max) => fc.tuple(tokens(max), tokens(max)));
  fc.assert(
    fc.property(texts, fc.integer({ min: 1, max: 6 }), ([reference, other], orders) => {
      const prediction = [...other, ...reference.slice(20, 70)];
      expect(matcher.count(prediction, [reference], orders)).toEqual(
        matcher.count(prediction, [reference, reference], orders),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});

describe('longest common subsequences', () => {
  /** The whole table, and the walk back through it. */
  function positionsByTable(reference: number[], prediction: number[]) {
    const table = [0, ...reference].map(() => Array(prediction.length + 1).fill(0));
    reference.forEach((a, i) =>
      prediction.forEach((b, j) => {
        table[i + 1][j + 1] =
          a === b ? table[i][j] + 1 : Math.max(table[i][j + 1], table[i + 1][j]);
      }),
    );
    const positions = [];
    for (let i = reference.length, j = prediction.length; i > 0 && j > 0;) {
      if (reference[i - 1] === prediction[j - 1]) {
        positions.push(--i);
        j--;
      } else if (table[i][j - 1] > table[i - 1][j]) j--;
      else i--;
    }
    return positions;
  }

  it('are those of the whole table, over any number of strips', () => {
    const subsequences = new Subsequences();
    const tokens = (max: number) => fc.array(fc.nat(max), { maxLength: 200, size: 'max' });
    const texts = fc
      .constantFrom(1, 5, 40, 3000)
      .chain((max) => fc.tuple(tokens(max), tokens(max)));
    fc.assert(
      fc.property(texts, ([reference, prediction]) => {
        const positions = positionsByTable(reference, prediction);
        const used = new Set<number>();
        subsequences.mark(reference, prediction, used);
        expect(used).toEqual(new Set(positions));
        expect(subsequences.length(reference, prediction)).toBe(positions.length);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  it.each(['rougeL', 'rougeLsum'])('give %s of a segment at the field limit', (id) => {
    const reference = 'b a '.repeat(100) + '\nc';
    const prediction = 'a b '.repeat(2 ** 18 - 1);
    expectClose(score(id, [reference], [prediction], { measure: 'recall' }), 200 / 201);
  });
});

describe.each(metricIds('texts'))('%s', (id) => {
  it.each([
    ['a number as gold', [1], ['a'], /gold of row 0/],
    ['a row without references', ['a', []], ['a', 'b'], /gold of row 1/],
    ['a null reference', [['a', null]], ['a'], /gold of row 0/],
    ['tokens as a prediction', ['a b'], [['a', 'b']], /prediction of row 0/],
    ['too few predictions', ['a', 'b'], ['a'], /1 predictions for 2/],
    ['strings in place of lists', 'abc', 'abd', /as a list/],
  ])('refuses %s', (_, gold, predictions, message) => {
    expect(() => score(id, gold, predictions)).toThrow(MetricError);
    expect(() => score(id, gold, predictions)).toThrow(message);
  });
});

it('names every option of a text metric in its signature', () => {
  expect(createMetric('bleu', { tokenize: 'zh' }).signature).toBe(
    'bleu|version:1|tokenize:zh|lowercase:false|smooth:exp|effectiveOrder:false',
  );
  expect(createMetric('chrf++').signature).toBe(
    'chrf++|version:1|lowercase:false|whitespace:false|epsSmoothing:false',
  );
  expect(createMetric('rougeL', { stem: true }).signature).toBe(
    'rougeL|version:1|stem:true|measure:f1',
  );
});
