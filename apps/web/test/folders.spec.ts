import { matchGiven } from '../src/manage/definition/folders.js';

const match = (paths: string[], folderPaths: string[], dropped: string[]) =>
  matchGiven(
    paths,
    folderPaths,
    dropped.map((path) => ({ path, file: new File([], path) })),
  );

it('takes a folder for a path that may be one, with the paths inside it', () => {
  const { matched, unused } = match(
    ['scorer', 'scorer/score.py'],
    ['scorer'],
    ['ours/scorer/score.py', 'ours/scorer/lib/a.py', 'ours/notes'],
  );
  expect(matched.get('scorer')).toMatchObject({
    files: [{ path: 'score.py' }, { path: 'lib/a.py' }],
  });
  expect(matched.get('scorer/score.py')).toMatchObject({ path: 'ours/scorer/score.py' });
  expect(unused).toMatchObject([{ path: 'ours/notes' }]);
});

it('takes no file of a gold folder for a download of the same name', () => {
  expect([...match(['ref', 'test.csv'], ['ref'], ['ref/test.csv']).matched.keys()]).toEqual([
    'ref',
  ]);

  const twice = match(['ref', 'test.csv'], ['ref'], ['old/ref/test.csv', 'new/ref/a.csv']);
  expect(twice.matched.size).toBe(0);
  expect(twice.ambiguous.get('ref')).toHaveLength(2);
});
