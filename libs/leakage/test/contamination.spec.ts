import fc from 'fast-check';
import { startScan } from '../src/contamination/scan.js';
import { HIGH_SEED, LOW_SEED, mixHigh, mixLow, WordSplitter } from '../src/contamination/words.js';
import { normalise } from '../src/normalise.js';

const CANARY = 'do not train on (this) 0123456789';
const words = (prefix: string, count: number, from = 0) =>
  Array.from({ length: count }, (_, at) => `${prefix}${from + at}`).join(' ');
const task = (examples: string[][]) => ({
  test: examples.map((fields, at) => ({ id: String(at), fields })),
});

function scan(examples: string[][], documents: string[]) {
  const { see, ...rest } = startScan([task(examples)], CANARY);
  documents.forEach((text, at) =>
    see({ file: 'c', line: at + 1, text, continues: false, record: '' }),
  );
  return rest.finish().tasks[0];
}
const reasons = (fields: string[], ...documents: string[]) =>
  scan([fields], documents).matches[0]?.reasons ?? [];

it('splits any text into the words of normalise', () => {
  const split = (text: string) => {
    const hashes: string[] = [];
    const splitter = new WordSplitter((low, high) => hashes.push(`${low} ${high}`));
    splitter.write(text);
    splitter.endWord();
    return hashes;
  };
  const ascii = fc.string({ unit: 'binary-ascii', maxLength: 14 });
  const tricky = fc.constantFrom(...' \n.<’\u0301\u0338\u00a0ΣΑéİＡﬁ²™𝐀😀я');
  const text = fc
    .array(fc.oneof(ascii, tricky, tricky), { maxLength: 30 })
    .map((all) => all.join(''));
  const hash = (word: string) => {
    const codes = [...word].map((character) => character.codePointAt(0) as number);
    return `${codes.reduce(mixLow, LOW_SEED)} ${codes.reduce(mixHigh, HIGH_SEED)}`;
  };
  fc.assert(
    fc.property(text, (one) => {
      const expected = normalise(one).split(' ').filter(Boolean);
      expect(split(one)).toEqual(expected.map(hash));
    }),
    { seed: 8, numRuns: 1500 },
  );
});

it('agrees with a search for each n-gram as a string', () => {
  const text = (minLength: number, maxLength: number) =>
    fc.array(fc.constantFrom('a', 'b'), { minLength, maxLength, size: 'max' });
  fc.assert(
    fc.property(
      fc.array(text(8, 18), { minLength: 1 }),
      fc.array(text(0, 200)),
      (examples, corpus) => {
        const documents = corpus.map((one) => one.join(' '));
        const n = Math.min(13, ...examples.map((one) => one.length));
        const found = (one: string[], size: number) =>
          one
            .slice(size - 1)
            .map((_, at) =>
              documents.some((doc) => doc.includes(one.slice(at, at + size).join(' '))),
            );
        const expected = examples.flatMap((one, id) => {
          const share = found(one, 8).filter(Boolean).length / (one.length - 7);
          const why = [share >= 0.7 && 'contaminated', found(one, n).includes(true) && 'overlap'];
          return why.some(Boolean) ? [{ id: String(id), share, reasons: why.filter(Boolean) }] : [];
        });
        const fields = examples.map((one) => [one.join(' ')]);
        expect(scan(fields, documents)).toMatchObject({ n, matches: expected });
      },
    ),
    { seed: 8, numRuns: 100 },
  );
});

it('takes N from the 5th percentile of the lengths', () => {
  const lengths = [4, 10, ...Array(38).fill(30)];
  expect(
    scan(
      lengths.map((length) => [words('w', length)]),
      [],
    ).n,
  ).toBe(10);
  expect(scan([[words('w', 4)]], []).n).toBe(8);
});

it('finds fields apart, and is not swayed by a short one', () => {
  const [a, b] = [words('a', 14), words('b', 14)];
  expect(reasons([a, b, 'yes'], b, 'other', a)).toEqual(['contaminated', 'overlap']);
  expect(reasons([a, b], a)).toEqual(['overlap']);
  expect(reasons([a, 'yes', 'it is so'], 'yes it is so')).toEqual([]);
  expect(reasons([a], words('a', 7), words('a', 7, 7))).toEqual([]);
});

it('calls a short whole match possible, unless its fields side by side make 8 words', () => {
  const [a, b] = [words('a', 5), words('b', 5)];
  expect(reasons([a], a)).toEqual(['possible']);
  expect(reasons([a], words('a', 4))).toEqual([]);
  expect(reasons([a, b], a)).toEqual([]);
  expect(reasons([a, b], b, a)).toEqual(['possible']);
  expect(reasons([a, b], `${a}\t${b}`)).toEqual(['contaminated', 'overlap']);
  expect(scan([['oh yes'], ['']], ['oh yes'])).toMatchObject({
    counts: { tooShort: 2 },
    matches: [],
  });
});

it('counts two Chinese or four Thai characters as a word', () => {
  const chinese = '今天早上我们在河边的小路上看见了三只白色的鸟';
  const wrapped = `他说${chinese.slice(0, 9)}\n${chinese.slice(9)}然后`;
  expect(reasons([chinese], wrapped)).toEqual(['contaminated', 'overlap']);
  expect(reasons([chinese], chinese.slice(0, 15))).toEqual([]);
  expect(reasons(['วันนี้อากาศดีมาก'], 'เขาบอกว่าวันนี้อากาศดีมากเลย')).toEqual(['possible']);
});

it('gives the first line in each task, wherever the text is cut', () => {
  const text = `é\n\n${words('a', 5)}\n${words('a', 5, 5)}\nDo not train\non (this) 0123456789\n${words('a', 10)}`;
  for (let cut = 0; cut < text.length; cut++) {
    const run = startScan([task([[words('a', 10)]]), task([['a7 a8 a9']])], CANARY);
    const before = text.slice(0, cut);
    run.see({ file: 'c', line: 1, text: before, continues: false });
    run.see({ file: 'c', line: before.split('\n').length, text: text.slice(cut), continues: true });
    expect(run.finish()).toMatchObject({
      tasks: [{ matches: [{ line: 3, share: 1 }] }, { matches: [{ line: 4 }] }],
      canary: { found: 1, places: [{ file: 'c', line: 5 }] },
    });
  }
});
