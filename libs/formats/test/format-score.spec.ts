import {
  describeRounding,
  digitsOf,
  formatGap,
  formatInterval,
  formatScore,
  intervalEnds,
  withDecimals,
} from '@holdout/formats';

const OPEN = Number.MAX_VALUE;
const POINTS = { decimals: 2 };
const BITS = { decimals: 3 };
const ANY_SCALE = { decimals: 2, significant: 4 };
const TENTHS = { decimals: 1 };
const THREE_DIGITS = { decimals: 1, significant: 3 };

it.each([
  [0.4604583, '0.4605'],
  [0.85, '0.8500'],
  [9.99996, '10.00'],
  [1234567.891, '1234567.89'],
  [-0.000123456, '-0.0001235'],
  [2e-9, '2.000e-9'],
  [1.23456e12, '1.235e+12'],
  [0, '0.00'],
])('shows a score of unknown scale of %d as %s', (value, text) => {
  expect(formatScore(value, ANY_SCALE)).toBe(text);
});

it("gives a score its metric's decimals, and a zero no sign", () => {
  expect([0.951, 0.99, 1.04].map((one) => formatScore(one, BITS))).toEqual([
    '0.951',
    '0.990',
    '1.040',
  ]);
  expect([0.4631, -0.001].map((one) => formatScore(one, POINTS))).toEqual(['0.46', '0.00']);
});

it.each([
  [46, POINTS, TENTHS, '46.0'],
  [1, BITS, TENTHS, '1.0'],
  [46, { decimals: 0 }, TENTHS, '46'],
  [0.99, BITS, THREE_DIGITS, '0.990'],
  [1.04, BITS, THREE_DIGITS, '1.04'],
  [0.234, { decimals: 4 }, THREE_DIGITS, '0.234'],
  [123.4, POINTS, THREE_DIGITS, '123.4'],
  [12340, ANY_SCALE, THREE_DIGITS, '12340'],
  [2e-9, ANY_SCALE, THREE_DIGITS, '2.00e-9'],
])('shows no digit of %d that a policy did not release', (value, digits, rounding, text) => {
  expect(formatScore(value, { ...digits, rounding })).toBe(text);
});

it("takes a reader's decimals, up to the policy's", () => {
  expect(formatScore(0.4604583, withDecimals(ANY_SCALE, 1))).toBe('0.5');
  expect(formatScore(46, withDecimals({ ...POINTS, rounding: TENTHS }, 3))).toBe('46.0');
});

it('does not round again what a policy has rounded', () => {
  expect(formatScore(35.5, withDecimals({ ...POINTS, rounding: TENTHS }, 0))).toBe('35.5');
  const rounding = { decimals: 1, significant: 3 };
  expect(formatScore(1.05, withDecimals({ ...BITS, rounding }, 1))).toBe('1.05');
});

it("finds a task's and a metric's digits, whatever they are named", () => {
  const tasks = { Wiki: { ...BITS, metrics: { perplexity: POINTS } } };
  const precision = { decimals: 4, rounding: TENTHS, tasks };
  expect(digitsOf(precision, 'Wiki')).toEqual({ ...BITS, rounding: TENTHS });
  expect(digitsOf(precision, 'Wiki', 'perplexity')).toEqual({ ...POINTS, rounding: TENTHS });
  expect(digitsOf(precision, 'constructor').decimals).toBe(4);
});

it.each([
  [1.234, '1.23'],
  [0.004, '0.004'],
  [-0.000037, '-0.00004'],
  [3e-11, '3.000e-11'],
  [0.1 + 0.2 - 0.3, '0.00'],
  [0, '0.00'],
])('shows a gap of %d points as %s', (gap, text) => {
  expect(formatGap(gap, POINTS)).toBe(text);
});

it('adds no zeros to the gap between rounded scores', () => {
  const digits = { ...POINTS, rounding: THREE_DIGITS };
  expect([1.3, 20, 0.05, 100.5, 1200].map((gap) => formatGap(gap, digits))).toEqual([
    '1.3',
    '20',
    '0.05',
    '100.5',
    '1200',
  ]);
});

it("shows a gap below a policy's last decimal as such, and not as zero", () => {
  expect(formatGap(0.03, { ...POINTS, rounding: TENTHS })).toBe('<0.1');
});

it('tells the ends of an interval apart, and those of a gap from zero', () => {
  expect(formatInterval([80.001, 80.004], POINTS)).toBe('[80.001, 80.004]');
  expect(formatInterval([0.003, 1.2], POINTS)).toBe('[0.00, 1.20]');
  expect(formatInterval([0.003, 1.2], POINTS, true)).toBe('[0.003, 1.200]');
  expect(formatInterval([-0.00001, 0.02345], ANY_SCALE, true)).toBe('[-0.00001, 0.02345]');
});

it('tells no interval from one with an open end', () => {
  expect(formatInterval([-OPEN, OPEN], POINTS)).toBe('none');
  expect(formatInterval([1, OPEN], POINTS)).toBe('[1.00, ∞]');
  expect(intervalEnds([-OPEN, OPEN])).toEqual([null, null]);
  expect(intervalEnds([1, OPEN])).toEqual([1, OPEN]);
});

it('says how far a policy rounded', () => {
  expect([TENTHS, THREE_DIGITS].map(describeRounding)).toEqual([
    'to a tenth of a point',
    'to three or four digits',
  ]);
});
