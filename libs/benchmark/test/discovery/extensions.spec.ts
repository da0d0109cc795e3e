import { discoverRuns } from '@holdout/benchmark';
import { DEFAULT_LIMITS } from '@holdout/formats';
import { bundleOf } from '../harness.js';

const CLUTTER = ['run.sh', 'decode.py', 'model.pt', 'pytorch_model.bin', 'training_args.bin'];

it.each([
  ['generation', 'hyp.de', true],
  ['generation', 'T.pt', true],
  ['retrieval', 'bm25.trec', true],
  ['word-analogy', 'vectors.bin', true],
  ['word-similarity', 'model.vec', true],
  ['classification', 'T.pt', false],
  ['classification', 'T.bin', false],
])('for %s, takes %s from a folder: %s', (type, name, isTaken) => {
  const task = { name: 'T', type, aliases: [], files: [], optional: false };
  const folder = bundleOf(Object.fromEntries([name, ...CLUTTER].map((file) => [file, ''])));
  const { files } = discoverRuns([folder], [task], 1, DEFAULT_LIMITS);
  expect(files.map(({ source }) => source.name)).toEqual(isTaken ? [name] : []);
});
