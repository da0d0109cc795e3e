import { discoverRuns, filesOfTrack, findTracks } from '@holdout/benchmark';
import { DEFAULT_LIMITS } from '@holdout/formats';

const task = (name: string, keys = {}) => ({
  ...{ name, aliases: [], files: [], optional: false },
  ...keys,
});
const upload = (...names: string[]) => [
  {
    name: 'run.zip',
    members: names.map((name) => ({ name, read: () => Promise.resolve(Buffer.of()) })),
  },
];
const LANGUAGES = ['amh', 'deu', 'eng'].map((name) => task(name));

/** For each track that is found, the files that it reads, or its problems. Last, those of no track. */
function shared(
  tasks,
  names: string[],
  tracks = tasks.map(({ name }) => ({ name, tasks: [name] })),
) {
  const bundles = upload(...names);
  const found = findTracks(bundles, tasks, tracks);
  const lines = found.tracks.map((track) => {
    const own = tasks.filter(({ name }) => track.tasks.includes(name));
    const others = tasks.filter((one) => !own.includes(one));
    const files = filesOfTrack(bundles, tasks, track);
    const run = discoverRuns(files, own, 1, DEFAULT_LIMITS, others);
    const read = run.files.flatMap(({ source, companions }) => [source, ...companions]);
    const codes = run.problems.map(({ code }) => code);
    return `${track.name}: ${codes.join() || read.map(({ name }) => name).join()}`;
  });
  return [...lines, ...found.ignored];
}

it.each([
  [['eng.csv'], ['eng: eng.csv']],
  [['predictions.csv'], ['predictions.csv']],
  [
    ['eng/a.csv', 'predictions.csv'],
    ['eng: eng/a.csv', 'predictions.csv'],
  ],
  [
    ['eng.csv', 'deu/README.md', 'amh.log'],
    ['eng: eng.csv', 'amh.log', 'deu/README.md'],
  ],
  [
    ['eng-model/deu.csv', 'eng-model/out.csv'],
    ['deu: eng-model/deu.csv', 'eng-model/out.csv'],
  ],
  [
    ['deu-eng.csv', 'amh.csv'],
    ['amh: amh.csv', 'deu: ambiguous-task', 'eng: ambiguous-task'],
  ],
])('shares %j among languages', (names, expected) => {
  expect(shared(LANGUAGES, names)).toEqual(expected);
});

it('takes any name where there is only one task', () => {
  expect(shared([task('eng')], ['mine.csv'])).toEqual(['eng: mine.csv']);
});

it('does not pass over a track that has some of its files', () => {
  const tracks = [
    { name: 'germanic', tasks: ['deu', 'eng'] },
    { name: 'semitic', tasks: ['amh'] },
  ];
  expect(shared(LANGUAGES, ['eng.csv'], tracks)).toEqual(['germanic: missing-tasks']);
});

it('gives a program its own folder, and no file that names no task', () => {
  const tasks = ['deu', 'eng', 'fra'].map((name) => task(name, { type: 'program' }));
  expect(shared(tasks, ['eng/a.xml', 'eng/b.xml', 'deu.xml', 'c.xml', 'fra/README'])).toEqual([
    'deu: deu.xml',
    'eng: eng/a.xml,eng/b.xml',
    'c.xml',
    'fra/README',
  ]);
});

it('gives a shared file to each of its tasks, under any name if there are no others', () => {
  const sharing = ['hazard', 'product'].map((label) =>
    task(label, { files: ['submission.csv'], predictions: { label } }),
  );
  const both = (file) => [`hazard: ${file}`, `product: ${file}`];
  expect(shared([...sharing, task('eng')], ['submission.csv'])).toEqual(both('submission.csv'));
  expect(shared([...sharing, task('eng')], ['mine.csv'])).toEqual(['mine.csv']);
  expect(shared(sharing, ['mine.csv'])).toEqual(both('mine.csv'));
  expect(shared(sharing, ['hazard.csv'])).toEqual(['hazard: hazard.csv']);
});

it('enters no track for a passing mention, among files with the listed names', () => {
  const tasks = ['deu', 'eng', 'id', 'no'].map((name) =>
    task(name, { files: [`pred_${name}_a.csv`] }),
  );
  const strays = ['output_no_punct.csv', 'pred_eng_b.csv', 'pred_id_b.csv'];
  expect(shared(tasks, ['pred_eng_a.csv', 'deu.csv', ...strays])).toEqual([
    'deu: deu.csv',
    'eng: pred_eng_a.csv',
    ...strays,
  ]);
});
