import { pythonSnippet } from '../src/benchmark/python-snippet.js';

Object.assign(globalThis, { location: new URL('https://example.org') });

const commentOn = (...tasks: object[]) =>
  pythonSnippet({ slug: 'b' } as any, { tasks, seeds: 1, choices: {} } as any)
    .split('\n')
    .filter((line) => /^# (?!pip)/.test(line));

const PLAIN = { name: 'A', type: 'classification' };

it.each([
  [
    { predictions: { label: 0 } },
    'a list or an array in the order of the test set, or a map by id',
  ],
  [{ predictions: { id: 0, label: 1 } }, 'a map by id'],
  [{ type: 'word-similarity', predictions: { word1: 0, word2: 1 } }, '{(word1, word2): score}'],
  [{ type: 'retrieval' }, '{query: {document: score}}'],
  [{ type: 'dependency-parsing' }, 'the text of a CoNLL-U file'],
])('offers only what the client takes for %j', (task, shape) => {
  expect(commentOn({ ...PLAIN, ...task })).toEqual([`# predict is yours: it returns ${shape}.`]);
});

it('says which task takes what, where they differ', () => {
  expect(commentOn(PLAIN, { ...PLAIN, name: 'B', predictions: { id: 'uid' } })).toEqual([
    '# predict is yours. It returns,',
    expect.stringContaining('for "A": a list'),
    '#   for "B": a map by id',
  ]);
});
