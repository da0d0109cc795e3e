import { createMetric, numberKey, score, setPatternEngine } from '@holdout/metrics';
import fc from 'fast-check';
import { RE2JS } from 're2js';
import { NAMED_RULES } from '../src/outputs/named-rules.js';
import { byPattern } from '../src/outputs/pattern.js';

setPatternEngine((pattern) => RE2JS.compile(pattern));

describe('numeric-match', () => {
  it.each([
    ['1200', ['$1,200.00', '1200.', '+1.2e3', '１２００', '1,200 €', '2400/2', '01200']],
    ['-0.5', ['−.5', '-1/2', '-$0.50', '$-0.5', '-0.5%']],
    ['0', ['-0', '0.00', '0/7']],
  ])('takes %s for %j', (gold, texts) => {
    expect(
      score(
        'numeric-match',
        texts.map(() => [gold]),
        texts.map((text) => [text]),
      ),
    ).toBe(1);
  });

  it.each([
    '1,5',
    '12,00',
    '1 200',
    '1.2.3',
    '--1',
    '-$-1',
    '1/0',
    '$',
    '.',
    'e3',
    '5 cats',
    '0x10',
  ])('finds no number in %j', (text) => expect(numberKey(text)).toBeNull());

  it('tells apart integers that are one double', () => {
    expect(numberKey('9007199254740993')).not.toBe(numberKey('9007199254740992'));
  });
});

it.each([
  ['last-number', 'It costs $1,200.00.', '$1,200.00'],
  ['last-number', 'so 18 eggs...', '18'],
  ['last-number', 'between 3-5', '5'],
  ['last-number', 'x = -3', '-3'],
  ['last-number', 'a loss of $-3', '-3'],
  ['last-number', 'The end.5 are left', '5'],
  ['last-number', 'about .5', '.5'],
  ['last-number', '1, 2,3', '3'],
  ['last-number', '\\boxed{3/4}', '3/4'],
  ['last-number', 'none', null],
  ['answer-is', ' (b).', 'b'],
  ['answer-is', 'A guess: the answer is (C)', 'C'],
  ['inspect-letter', 'ANSWER: A\nNo, the answer : c is right', 'c'],
  ['inspect-letter', 'ANSWER: A\nANSWER: Both', null],
  ['inspect-word', 'ANSWER: no\nAnswer: 3.5.\nThanks', '3.5'],
  ['inspect-word', 'ANSWER: Oslo\nANSWER: New York', null],
  ['inspect-line', 'ANSWER: no\nOn reflection,\nanswer: New York\n', 'New York'],
  ['inspect-line', 'ANSWER: Oslo\nThanks', null],
])('%s finds in %j the answer %j', (rule, text, answer) => {
  expect(NAMED_RULES.get(rule)!()(text)).toBe(answer);
});

describe('a pattern', () => {
  it.each(['(a+)b', '(ab|a)(b)?', '(a)c|(b+)', '(b?)(a)', '(a.*?c)', '(a)(?:.*c)?', '\\b(\\w)'])(
    "%s finds the first and the last match that JavaScript's engine finds",
    (pattern) => {
      const rules = [byPattern(pattern, 'first'), byPattern(pattern, 'last')];
      const text = fc.string({ unit: fc.constantFrom(...'abc \n😀'), maxLength: 20 });
      const property = fc.property(text, (one) => {
        const all = [...one.matchAll(new RegExp(pattern, 'gu'))];
        const expected = [all.at(0), all.at(-1)].map(
          (match) => match?.slice(1).find(Boolean) ?? null,
        );
        expect(rules.map((rule) => rule(one))).toEqual(expected);
      });
      fc.assert(property, { seed: 1, numRuns: 200 });
    },
  );

  it('ends on a text that would keep a backtracking engine busy for ever', () => {
    expect(byPattern('(a+)+b', 'last')('a'.repeat(5000))).toBeNull();
  });
});

it('scores a row as the mean of its repeats', () => {
  const gold = [{ answer: 0 }, { answer: 1 }];
  const metric = createMetric('accuracy', {}, 'choices');
  const run = [['A', 'B', '', 'A'], [[-2, -1]]];
  expect(
    metric
      .prepare(gold as never)
      .tally(run as never)
      .value(),
  ).toBe(0.75);
});
