import { gzipSync } from 'node:zlib';
import { evaluateSubmission, sampleSubmission } from '@holdout/benchmark';
import { DEFAULT_LIMITS, InputError, openUploads } from '@holdout/formats';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { BUILT_IN_TYPES, benchmarkOf, sourceOf } from './harness.js';
import type { Sample } from './samples/sample.js';

// A new task type fails here until it has samples.
const samples: [string, Sample][] = [];
for (const type of BUILT_IN_TYPES) {
  const own: Sample[] = (await import(`./samples/${type}.js`)).samples;
  samples.push(...own.map((sample): [string, Sample] => [`${type}: ${sample.name}`, sample]));
}

type Files = Record<string, Buffer>;

const mapFiles = (files: Sample['gold'], change = (bytes: Buffer) => bytes, suffix = ''): Files =>
  Object.fromEntries(
    Object.entries(files).map(([name, content]) => [name + suffix, change(Buffer.from(content))]),
  );

async function scoreFiles({ task }: Sample, gold: Files, predictions: Files) {
  const { testSet, track } = await benchmarkOf({ tasks: [task] }, gold);
  const sources = Object.entries(predictions).map(([name, bytes]) => sourceOf(name, bytes));
  const bundles = await openUploads(sources, DEFAULT_LIMITS);
  return evaluateSubmission(testSet, track, bundles, DEFAULT_LIMITS, { offline: true });
}

type Saving = (text: string, name: string) => string | Buffer;

const encoded =
  (encoding: string, addBOM: boolean, lineEnd = '\r\n'): Saving =>
  (text) =>
    iconv.encode(text.replaceAll('\n', lineEnd), encoding, { addBOM });

/** Only a table with no quotes and no such separator in its cells can be changed so simply. */
const separated =
  (separator: string): Saving =>
  (text, name) =>
    /\.[ct]sv$/.test(name) && !text.includes('"') && !text.includes(separator)
      ? text.replaceAll(name.endsWith('.csv') ? ',' : '\t', separator)
      : text;

const SAVINGS: Record<string, Saving> = {
  CRLF: encoded('utf-8', false),
  CR: encoded('utf-8', false, '\r'),
  'no last line end': (text) => text.replace(/\n$/, ''),
  'UTF-8 with a mark': encoded('utf-8', true),
  'UTF-16LE': encoded('utf-16le', true),
  'UTF-16BE': encoded('utf-16be', true, '\n'),
  'UTF-16LE with no mark': encoded('utf-16le', false, '\n'),
  'UTF-16BE with no mark': encoded('utf-16be', false),
  'UTF-32LE': encoded('utf-32le', true),
  'UTF-32BE': encoded('utf-32be', true),
  'Windows-1252': (text) => (/[^\0-\xff]/.test(text) ? text : iconv.encode(text, 'windows-1252')),
  semicolons: separated(';'),
  commas: separated(','),
  tabs: separated('\t'),
};

const savedAgain = (files: Sample['gold'], save: Saving): Files =>
  Object.fromEntries(
    Object.entries(files).map(([name, content]) => [
      name,
      Buffer.from(typeof content === 'string' ? save(content, name) : content),
    ]),
  );

const TROUBLE = [
  ...'\0\t\n\r "\',;:#-.[]{}\\\ufeff\u2028😀',
  ...['-1', '-100', '1e999', '9'.repeat(30), 'NaN', 'null', 'true', '[]', '{}', '""'],
  ...['__proto__', 'constructor', '\\ud800', '\n\n'],
];

/** Replaces a stretch of the file, or its next word, with trouble, noise or a stretch of its own. */
const edit = fc
  .record({
    at: fc.nat(),
    length: fc.oneof(fc.nat(3), fc.nat(40), fc.constantFrom(Infinity, 'word' as const)),
    insert: fc.oneof(fc.constantFrom('', ...TROUBLE), fc.uint8Array({ maxLength: 4 }), fc.nat()),
  })
  .map(({ at, length, insert }) => (bytes: Buffer) => {
    let start = at % (bytes.length + 1);
    if (length === 'word') {
      const word = /"[^"]*"|[\w.-]+/.exec(bytes.toString('latin1', start));
      [start, length] = [start + (word?.index ?? 0), word?.[0].length ?? 0];
    }
    const added =
      typeof insert === 'number'
        ? bytes.subarray(insert % (bytes.length + 1)).subarray(0, 30)
        : Buffer.from(insert as string);
    return Buffer.concat([bytes.subarray(0, start), added, bytes.subarray(start + length)]);
  });

const mutation = fc.record({
  file: fc.nat(),
  edits: fc.array(edit, { minLength: 1, maxLength: 3 }),
});

describe.each(samples)('%s', (_, sample) => {
  const [gold, predictions] = [mapFiles(sample.gold), mapFiles(sample.predictions)];

  it('gives its worked-out score, gzipped too', async () => {
    const gzipped = [mapFiles(gold, gzipSync), mapFiles(predictions, gzipSync, '.gz')];
    for (const files of [[gold, predictions], gzipped]) {
      const { problems, result } = await scoreFiles(sample, files[0], files[1]);
      expect(problems).toEqual([]);
      expect(result!.score.median).toBeCloseTo(sample.score, 4);
    }
  });

  it('gives that score with any encoding, separator and line end', async () => {
    const misread: string[] = [];
    for (const [how, save] of Object.entries(SAVINGS)) {
      const files = [savedAgain(sample.gold, save), savedAgain(sample.predictions, save)];
      const score = await scoreFiles(sample, files[0], files[1]).then(
        ({ problems, result }) => result?.score.median ?? problems[0].message,
        String,
      );
      if (!(Math.abs(Number(score) - sample.score) < 1e-4)) misread.push(`${how}: ${score}`);
    }
    expect(misread).toEqual([]);
  });

  it('has a sample submission that is scored', async () => {
    const { testSet, track } = await benchmarkOf({ seeds: 2, tasks: [sample.task] }, gold);
    const zip = sourceOf('sample.zip', await sampleSubmission(testSet.manifest));
    const bundles = await openUploads([zip], DEFAULT_LIMITS);
    const { problems, warnings, files } = await evaluateSubmission(
      testSet,
      track,
      bundles,
      DEFAULT_LIMITS,
    );
    expect(problems).toEqual([]);
    expect(warnings.map(({ code }) => code)).toEqual(['identical-seeds']);
    expect(files).toHaveLength(2);
  });

  it.each(['gold', 'predictions'])('scores or explains any mutation of its %s', async (side) => {
    const property = fc.asyncProperty(mutation, async ({ file, edits }) => {
      const files = { ...(side === 'gold' ? gold : predictions) };
      const name = Object.keys(files)[file % Object.keys(files).length];
      files[name] = edits.reduce((bytes, change) => change(bytes), files[name]);
      const [first, second] = side === 'gold' ? [files, predictions] : [gold, files];
      const { problems, result } = await scoreFiles(sample, first, second).catch((error) => {
        if (error instanceof InputError) return { problems: error.problems, result: null };
        throw error;
      });
      expect(Number.isFinite(result?.score.median)).toBe(problems.length === 0);
    });
    const numRuns = Number(process.env.HOLDOUT_TEST_MUTATIONS ?? 100);
    await fc.assert(property, { seed: 1, numRuns });
  });
});
