import {
  DEFAULT_LIMITS,
  InputError,
  jsonKind,
  readJson,
  readJsonDocument,
  readJsonLines,
} from '@holdout/formats';
import fc from 'fast-check';

const LIMITS = { ...DEFAULT_LIMITS, fieldBytes: 200 };
const read = (text: string | Buffer) => readJson(Buffer.from(text), 'f.json', LIMITS);
const lines = (text: string) => readJsonLines(Buffer.from(text), 'f.json', LIMITS);

function problemOf(action: () => unknown) {
  try {
    action();
  } catch (error) {
    if (error instanceof InputError) return error.problems[0];
    throw error;
  }
  throw new Error('The input was accepted.');
}

describe('readJson', () => {
  const seeded = { seed: 3, numRuns: 500 };
  const rounded = (value: unknown) =>
    JSON.stringify(value, (_, one) =>
      /^-?\d{16,}$/.test(JSON.stringify(one).replaceAll('"', '')) ? Number(one) : one,
    );

  it('agrees with JSON.parse', () => {
    fc.assert(
      fc.property(fc.jsonValue({ stringUnit: 'binary' }), fc.nat(2), (value, indent) => {
        expect(rounded(read(JSON.stringify(value, null, indent)))).toBe(rounded(value));
      }),
      seeded,
    );
  });

  it('accepts no damaged text that JSON.parse refuses', () => {
    const whole = '{"a": [1.5e3, -0, true, null], "b\\n": {"c": "\\u00e9"}}';
    const change = fc.constantFrom('', ...'"\\,:[]{}0.e- \nx');
    fc.assert(
      fc.property(fc.nat(whole.length), fc.nat(1), change, (at, cut, put) => {
        const text = whole.slice(0, at) + put + whole.slice(at + cut);
        let expected;
        try {
          expected = JSON.parse(text);
        } catch {
          expect(() => read(text)).toThrow(InputError);
          return;
        }
        expect(read(text)).toEqual(expected);
      }),
      seeded,
    );
  });

  it('reads UTF-16, keeps long ids whole, and takes __proto__ as a key', () => {
    expect(read(Buffer.from('\uFEFF["é"]\r\n', 'utf16le'))).toEqual(['é']);
    expect(read('[9007199254740993, 9007199254740991]')).toEqual(['9007199254740993', 2 ** 53 - 1]);
    expect(Object.entries(read('{"__proto__": 1}') as object)).toEqual([['__proto__', 1]]);
  });

  it('gives the lines of the outermost entries in the order of the file', () => {
    const document = readJsonDocument(Buffer.from('{"9": [\n1],\n\n"2": 0}'), 'f', LIMITS);
    expect([...document.lines].join(' ')).toBe('9,1 2,4');
  });

  it.each([
    ['{"secret": 1,\n"secret": 2}', 'repeated-key', 2, /repeats/],
    ['{"secret": 1,\n"\\u0073ecret": 2}', 'repeated-key', 2, /repeats/],
    ['[1,\nNaN]', 'not-a-number', 2, /Python/],
    ['[-Infinity]', 'not-a-number', 1, /Infinity/],
    ['[1e999]', 'not-a-number', 1, /too large/],
    ["{'secret': 1}", 'bad-json', 1, /Python.*column 2/],
    ['{0: "secret"}', 'bad-json', 1, /Python/],
    ['["secret",\n]', 'bad-json', 2, /comma/],
    ['["secret"\n"secret"]', 'bad-json', 1, /comma/],
    ['[\n"secret",\n\n', 'bad-json', 2, /cut short/],
    ['["secret\n"]', 'bad-json', 1, /not closed/],
    ['[007]', 'bad-json', 1, /number/],
    ['[1]\n[2]', 'bad-json', 2, /goes on/],
    [' \n', 'empty-file', undefined, /empty/],
    ['['.repeat(65), 'json-depth-limit', 1, /64/],
    [`["${'secret'.repeat(40)}"]`, 'field-too-large', 1, /200 bytes/],
  ])('refuses %j and quotes none of it', (text, code, line, message) => {
    const problem = problemOf(() => read(text));
    expect([problem.code, problem.line]).toEqual([code, line]);
    expect(problem.message).toMatch(message);
    expect(problem.message).not.toContain('secret');
  });
});

describe('readJsonLines', () => {
  it('gives each value the line that it starts on', () => {
    expect(lines('{"a": 1}\r\n\r\n[\n2]\n"b"')).toEqual([
      { value: { a: 1 }, line: 1 },
      { value: [2], line: 3 },
      { value: 'b', line: 5 },
    ]);
  });

  it('names the line that was cut', () => {
    expect(problemOf(() => lines('{"a": 1}\n{"a": 2\n{"a": 3}\n')).line).toBe(2);
  });
});

it.each([
  ['json', ['{"a": "}"}\n', '[1, 2', '[\n]', "{'a': 1}", "['a', 'b']", '[{"a": 1},\n{"a": 2}]']],
  ['json-lines', ['{"a": 1}\n{"a": 2}', '[0.1, 0.9]\n[0.3, 0.7]\n', '{"a": "\\""}{"a": 2']],
  ['text', ['', '1\n2', '"a"\n"b"', '[Applause]\n', '[1] A note', '["Hi"] he said', '{laughs}']],
])('tells %s by content', (kind, texts) => {
  expect(texts.map((text) => jsonKind(Buffer.from(text), 'f'))).toEqual(texts.map(() => kind));
});
