import { counted, decodeText, parseNumber, quote } from '@holdout/formats';
import fc from 'fast-check';
import iconv from 'iconv-lite';

describe('decodeText', () => {
  const text = 'id\tlabel\n0\tcafé – €\n';

  it.each(['utf-8', 'utf-16le', 'utf-16be'])('reads %s with and without a mark', (encoding) => {
    for (const addBOM of [true, false]) {
      expect(decodeText(iconv.encode(text, encoding, { addBOM }), 'f')).toBe(text);
    }
  });

  it.each(['utf-32le', 'utf-32be'])('reads %s with a mark', (encoding) => {
    expect(decodeText(iconv.encode(text, encoding, { addBOM: true }), 'f')).toBe(text);
  });

  it('reads Windows-1252', () => {
    expect(decodeText(Buffer.from('caf\xe9 \x96 \x80', 'latin1'), 'f')).toBe('café – €');
  });

  it('makes all line ends alike, and keeps a mark inside the text', () => {
    expect(decodeText(Buffer.from('a\r\nb\rc\uFEFF\n'), 'f')).toBe('a\nb\nc\uFEFF\n');
  });

  it.each([
    ['PK\x03\x04\x14\x00[Content_Types].xml', 'Excel'],
    ['\x93NUMPY\x01\x00', 'NumPy'],
    ['\x80\x04\x95', 'pickle'],
    ['PAR1\x15\x04', 'Parquet'],
    ['version https://git-lfs.github.com/spec/v1\n', 'git lfs pull'],
    ['\xff\xfea\x00b', 'half a character'],
    ['a\nb\x00\x00\x00\x00', 'f:2: A NUL byte'],
  ])('says what %j is', (bytes, words) => {
    expect(() => decodeText(Buffer.from(bytes, 'latin1'), 'f')).toThrow(words);
  });
});

describe('parseNumber', () => {
  it('reads decimal numbers', () => {
    expect([' 1.5 ', '-.5', '1E+2', '−２'].map((cell) => parseNumber(cell))).toEqual([
      1.5, -0.5, 100, -2,
    ]);
    expect(parseNumber('1,5', true)).toBe(1.5);
  });

  it('agrees with `Number` to the bit on digits, points and signs', () => {
    const cells = fc.stringMatching(/^-?\d{0,9}[.:/-]?\d{0,10}\.?$/);
    const property = fc.property(cells, (cell) => {
      expect(parseNumber(cell)).toBe(cell === '' ? NaN : Number(cell));
    });
    fc.assert(property, { seed: 1, numRuns: 5000, examples: [['-0'], ['9.007199254740993']] });
  });

  it.each(['', ' ', '0x10', 'Infinity', '1e999', '1,5', '1 000', '5%', '10²', '½'])(
    'refuses %j',
    (cell) => {
      expect(parseNumber(cell)).toBeNaN();
    },
  );
});

describe('wording', () => {
  it('spells out what a terminal would act on or hide', () => {
    expect(quote('a\x1b\t\u202e\ud800')).toBe('"a\\u{1b}\\t\\u{202e}\\u{d800}"');
  });

  it('counts', () => {
    expect([counted(1, 'row'), counted(390_965, 'row')]).toEqual(['1 row', '390,965 rows']);
  });
});
