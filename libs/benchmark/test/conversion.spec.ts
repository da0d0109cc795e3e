import { DEFAULT_LIMITS, InputError, packTree, readTree } from '@holdout/formats';
import { parse, stringify } from 'yaml';
import { convertBundle, parseDefinition } from '../src/index.js';

const zip = (files) =>
  packTree(Object.entries(files).map(([path, bytes]) => ({ path, bytes: Buffer.from(bytes) })));
const sourceOf = (bytes) => ({ name: 'bundle.zip', read: () => Promise.resolve(bytes) });

async function convert(files, limits = DEFAULT_LIMITS) {
  const conversion = await convertBundle(sourceOf(await zip(files)), limits);
  const keys = (code) =>
    conversion.warnings.filter((one) => one.code === code).map((one) => one.message.split(': ')[0]);
  const parsed = conversion.problems.length === 0 ? parseDefinition(conversion.definition) : null;
  return { ...conversion, keys, parsed, written: parse(conversion.definition) };
}

const refusal = (files, limits?) =>
  convert(files, limits).then(
    () => null,
    (error) => (error instanceof InputError ? error.problems[0] : error),
  );

const namesIn = async (content) =>
  (Array.isArray(content) ? content : await readTree(sourceOf(content), DEFAULT_LIMITS)).map(
    ({ path }) => path,
  );

const GOLD = 'id,label\na,cat\nb,dog\nc,cat\n';
const GUESS = 'id,label\nc,cat\nb,cat\na,cat\n';
const SCORER = { 'metadata.yaml': 'command: python3 score.py', 'score.py': 'pass' };
const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, bytes]) => [`${folder}/${path}`, bytes]));

const COLUMNS = [
  { key: 'error', index: 0, sorting: 'asc' },
  { key: 'coverage', index: 1, sorting: 'desc' },
];

/** A Codabench bundle of one phase. Each argument adds to a part of it, or replaces keys there. */
const codabench = ({ top = {}, task = {}, phase = {}, board = {}, files = {} } = {}) => ({
  'competition.yaml': stringify({
    version: 2,
    title: 'Pets: who is who?',
    registration_auto_approve: true,
    tasks: [{ index: 0, name: 'Pets', reference_data: 'ref/', scoring_program: 'scorer', ...task }],
    phases: [{ name: 'Test Phase', start: '3-4-2026', tasks: [0], ...phase }],
    leaderboards: [{ title: 'Results', key: 'main', columns: COLUMNS, ...board }],
    ...top,
  }),
  'ref/gold.csv': GOLD,
  ...inFolder('scorer', SCORER),
  ...files,
});

describe('a Codabench bundle', () => {
  it('becomes a definition with its phase, program, columns, pages and terms', async () => {
    const bundle = codabench({
      top: {
        description: 'Cats and dogs.',
        docker_image: 'lab/python:3',
        terms: 'terms.html',
        pages: [
          { title: 'Data', file: 'data.html' },
          { title: 'Format', file: 'format.md' },
        ],
        solutions: [{ index: 0, tasks: [0], path: 'solution' }],
      },
      phase: { end: '12/31/2026 23:59', max_submissions: 9, max_submissions_per_day: 2 },
      board: { submission_rule: 'Force_Last' },
      files: {
        'data.html':
          '<!DOCTYPE html><html><head><title>T</title><style>p {}</style></head><body>' +
          '<p>See <a href="https://example.org">this</a> &amp; <b>that</b>.</p>' +
          '<table><tr><th>A</th><th>B</th></tr><tr><td>1</td><td>2</td></tr></table></body></html>',
        'format.md': 'Write `<unk>`.\r\n',
        'terms.html': '<ul><li>Be kind</li></ul>',
        'solution/guess.csv': GUESS,
      },
    });
    const { written, parsed, files, warnings } = await convert(inFolder('wrapper/inner', bundle));
    expect(warnings).toEqual([]);
    expect(parsed).toMatchObject({ slug: 'pets-who-is-who', title: 'Pets: who is who?' });
    expect(written.phases).toEqual([
      {
        name: 'test',
        feedback: 'full',
        opens: '2026-03-04T00:00:00Z',
        closes: '2026-12-31T23:59:00Z',
        quota: { perDay: 2, total: 9 },
        final: 'last',
        tasks: [
          {
            name: 'pets',
            type: 'program',
            gold: 'gold/test',
            program: { path: 'programs/scorer', image: 'lab/python:3', sample: 'samples/test' },
            rows: { id: 'id' },
            metrics: [{ id: 'error', direction: 'lower' }],
            report: [{ id: 'coverage', direction: 'higher' }],
          },
        ],
      },
    ]);
    expect(parsed.description).toBe('Cats and dogs.\n');
    expect(parsed.pages!.map(({ title, file }) => [title, file, files.get(file)])).toEqual([
      [
        'Data',
        'pages/data.md',
        Buffer.from(
          'See [this](https://example.org) & **that**.\n\n| A | B |\n| - | - |\n| 1 | 2 |\n',
        ),
      ],
      ['Format', 'pages/format.md', Buffer.from('Write `<unk>`.\n')],
    ]);
    expect(files.get('terms.md')).toEqual(Buffer.from('- Be kind\n'));
    expect(await namesIn(files.get('gold/test'))).toEqual(['gold.csv']);
    expect(await namesIn(files.get('programs/scorer'))).toEqual(['metadata.yaml', 'score.py']);
  });

  it.each([
    ['2026-03-04', '2026-03-04T00:00:00Z'],
    ['03/04/2026 9:05:07', '2026-03-04T09:05:07Z'],
    ['2026-3-4 18:53:00.5+00:00', '2026-03-04T18:53:00Z'],
    ['2026-03-04T23:59:59-12', '2026-03-04T23:59:59-12:00'],
    ['3-4-2026 10:00 +0530', '2026-03-04T10:00:00+05:30'],
  ])('reads the date %s', async (start, opens) => {
    const { written } = await convert(codabench({ phase: { start } }));
    expect([written.phases[0].opens, written.status]).toEqual([opens, undefined]);
  });

  it.each(['31-12-2026', '2-30-2026', '3-4-26', '3-4-2026 10:00 PST', 'soon'])(
    'stays a draft if its date is %s',
    async (start) => {
      const { parsed, keys } = await convert(codabench({ phase: { start } }));
      expect([parsed.status, keys('bad-value')]).toEqual(['draft', ['phases[0].start']]);
    },
  );

  it.each([
    [{ phase: { hide_output: true } }, 'phases[0].hide_output'],
    [{ phase: { hide_output: 'perhaps' } }, 'phases[0].hide_output'],
    [{ phase: { hide_score_output: 'True' } }, 'phases[0].hide_score_output'],
    [{ board: { hidden: 'yes' } }, 'leaderboards[0].hidden'],
  ])('is blind with %j', async (change, key) => {
    const { parsed, keys } = await convert(codabench(change));
    expect([parsed.phases[0].feedback, keys('hidden-results')]).toEqual(['blind', [key]]);
  });

  it('ranks by the primary column or its parts, and shows no hidden one', async () => {
    const columns = [
      { key: 'secret', index: 0, hidden: true },
      { key: 'mean', index: 1, computation: 'avg', computation_indexes: [2, 3] },
      { key: 'a', index: 2 },
      { key: 'b', index: 3 },
      { key: 'most', index: 4, computation: 'max', computation_indexes: '2,3' },
    ];
    const idsAt = async (primary_index) => {
      const { written, keys } = await convert(codabench({ board: { columns, primary_index } }));
      const { metrics, report = [] } = written.phases[0].tasks[0];
      expect(keys('hidden-results')).toEqual(['leaderboards[0].columns[0]']);
      return [...[metrics, report].map((list) => list.map(({ id }) => id)), keys('changed')];
    };
    expect(await idsAt(1)).toEqual([['a', 'b'], [], []]);
    expect(await idsAt(3)).toEqual([['b'], ['a'], []]);
    expect(await idsAt(4)).toEqual([['a'], ['b'], ['leaderboards[0].columns[4]']]);
  });

  it('keeps every copy of reference data out of downloads and pages', async () => {
    const { files, parsed, keys } = await convert(
      codabench({
        top: { pages: [{ title: 'Oops', file: 'ref/gold.csv' }] },
        phase: { public_data: 'ref', starting_kit: 'kit' },
        files: {
          'kit/readme.txt': 'Hello',
          'kit/windows.csv': `\uFEFF${GOLD.replaceAll('\n', '\r\n')}\r\n`,
          'kit/nested.zip': await zip({ 'deeper.zip': await zip({ answers: GOLD }) }),
          'kit/harmless.zip': await zip({ guess: GUESS }),
        },
      }),
    );
    expect(parsed.downloads).toEqual(['downloads/kit.zip']);
    expect(await namesIn(files.get('downloads/kit.zip'))).toEqual(['harmless.zip', 'readme.txt']);
    expect(keys('gold-download')).toEqual(['phases[0].public_data', 'phases[0].starting_kit']);
    expect([parsed.description, parsed.pages]).toEqual(['', undefined]);
  });

  it.each([
    ['no sample', GOLD, undefined, true],
    ['a sample without ids', GOLD, 'cat\ncat\ncat\n', true],
    ['a sample with other ids', GOLD, 'id,label\na,cat\nb,cat\nd,cat\n', true],
    ['gold in JSON Lines', '{"id":1,"y":0}\n{"id":2,"y":1}\n', undefined, true],
    ['repeated ids', 'id,label\na,cat\na,dog\n', 'id,label\na,cat\n', false],
  ])('does not set `rows` with %s', async (_, gold, guess, isProposed) => {
    const { written, definition, keys } = await convert(
      codabench({
        top: guess && { solutions: [{ tasks: [0], path: 'guess.csv' }] },
        files: { 'ref/gold.csv': gold, ...(guess && { 'guess.csv': guess }) },
      }),
    );
    expect(written.phases[0].tasks[0].rows).toBeUndefined();
    expect(definition.includes('# rows: { id: id }')).toBe(isProposed);
    expect(keys('no-rows')).toEqual(isProposed ? ['tasks[0]'] : []);
  });

  it('reveals hidden phases with the same labels together, and warns of any other overlap', async () => {
    const withFirst = (hide_output) => {
      const phases = [
        { name: 'One', end: '2030-02-01', tasks: [0], hide_output },
        { name: 'Two', end: '2030-01-01', tasks: [0], hide_output: true },
      ];
      return convert(codabench({ top: { phases } }));
    };
    for (const [isHidden, at] of [
      [true, '2030-02-01T00:00:00.000Z'],
      [false, null],
    ]) {
      const { parsed, keys } = await withFirst(isHidden);
      expect(parsed.phases.map(({ reveal }) => reveal.at)).toEqual([at, at]);
      expect(keys('shared-labels')).toEqual(['"one", "two"']);
    }
  });

  it('makes fields of a fact sheet', async () => {
    const fact_sheet = {
      extra_data: {
        key: 'extra_data',
        type: 'checkbox',
        title: 'Extra data?',
        selection: [true, false],
        is_required: 'true',
        is_on_leaderboard: 'true',
      },
      '2nd model': { type: 'select', selection: ['1.10', 'big, slow', 'null'] },
      notes: { type: 'text', title: 'Notes: any', selection: '', is_on_leaderboard: 'false' },
    };
    const { parsed, keys } = await convert(codabench({ top: { fact_sheet } }));
    expect(parsed.fields.map(Object.values)).toEqual([
      ['extra-data', 'Extra data?', 'yes-no', ['yes', 'no'], true, true],
      ['field-2nd-model', '2nd model', 'choice', ['1.10', 'big, slow', 'null'], false, false],
      ['notes', 'Notes: any', 'text', [], false, false],
    ]);
    expect(keys('unknown-key')).toEqual([]);
  });

  it('lists what it leaves, key by key', async () => {
    const { keys, warnings, written } = await convert(
      codabench({
        top: { reward: 'A mug', flavour: 'mint', solutions: [{ tasks: [0], path: 'model' }] },
        task: { ingestion_program: 'ingest', reference_data: '../../etc/passwd' },
        phase: { max_submissions: 0, mood: 'calm', starting_kit: '/kit' },
        files: { 'ingest/run.py': 'pass', 'model/model.py': 'pass' },
      }),
    );
    expect(keys('unknown-key')).toEqual(['flavour', 'phases[0].mood']);
    expect(keys('not-carried')).toEqual(['reward']);
    expect(keys('changed')).toEqual(['phases[0].max_submissions']);
    expect(keys('takes-code')).toEqual(['solutions[0].path', 'tasks[0].ingestion_program']);
    expect(keys('missing-file')).toEqual([
      'tasks[0].reference_data',
      'phases[0].starting_kit',
      'tasks[0]',
    ]);
    expect(warnings.at(-1).message).toBe('files: These were not copied: "ingest/", "ref/".');
    expect(written.phases[0].tasks[0].program.sample).toBeUndefined();
  });

  it("keeps the bundle's text from adding keys or paths", async () => {
    const hostile = 'x\nfeedback: full # "';
    const { written, files } = await convert(
      codabench({
        top: { title: hostile, docker_image: 'a, b: c', description: '  x\n---\nslug: y' },
        phase: { name: '../../up', hide_output: true },
        board: { columns: [{ key: 'F1, macro}' }, { key: 'null1' }, { key: '1e3' }] },
      }),
    );
    expect(Object.keys(written)).toEqual(['slug', 'title', 'phases', 'description']);
    const [{ program, metrics, report }] = written.phases[0].tasks;
    expect([program.image, metrics[0].id, report[1].id]).toEqual(['a, b: c', 'F1, macro}', '1e3']);
    expect([...files.keys()]).toEqual(['programs/scorer', 'gold/up']);
  });

  it('says what to mend if nothing ranks the entries', async () => {
    const { problems } = await convert(codabench({ board: { columns: [] } }));
    expect(problems).toMatchObject([{ code: 'missing-key', file: 'benchmark.yaml' }]);
  });
});

it('reads the older CodaLab form, whose phases end when the next begins', async () => {
  const { written, files, keys, parsed } = await convert({
    'competition.yaml': `
title: Pets
has_registration: True
end_date: 2020-9-1
html: { data: data.html, overview: overview.html, terms: terms.html }
phases:
  2: { phasenumber: 2, label: Final, start_date: 2020-06-01 12:00:00+02:00, scoring_program: scorer.zip,
       reference_data: final.zip, leaderboard_management_mode: hide_results, public_data: inputs.txt }
  1: { phasenumber: 1, label: Practice, start_date: 2020-01-01, max_submissions: 100,
       scoring_program: scorer.zip, reference_data: practice.zip }
leaderboard:
  leaderboards:
    Results: &RESULTS { label: Results, rank: 1 }
  columns:
    rank: { leaderboard: *RESULTS, rank: 3, computed: { operation: Avg, fields: "time, f1" } }
    time: { leaderboard: *RESULTS, rank: 2, sort: asc }
    f1: { leaderboard: *RESULTS, rank: 1 }
`,
    'overview.html': '<p>First</p>',
    'data.html': 'Second',
    'terms.html': '<p>Terms</p>',
    'inputs.txt': 'meow',
    'scorer.zip': await zip(SCORER),
    'final.zip': await zip({ 'truth.txt': 'dog' }),
    'practice/truth.txt': 'cat',
  });
  const task = {
    program: { path: 'programs/scorer' },
    metrics: [{ id: 'f1', direction: 'higher' }],
    report: [{ id: 'time', direction: 'lower' }],
  };
  const turn = '2020-06-01T12:00:00+02:00';
  expect(written.phases).toMatchObject([
    { name: 'practice', feedback: 'full', closes: turn, quota: { total: 100 }, tasks: [task] },
    {
      name: 'final',
      feedback: 'blind',
      opens: turn,
      closes: '2020-09-01T00:00:00Z',
      tasks: [task],
    },
  ]);
  expect(['practice', 'final'].map((name) => String(files.get(`gold/${name}`)[0].bytes))).toEqual([
    'cat',
    'dog',
  ]);
  expect(parsed.description).toBe('# Overview\n\nFirst\n');
  expect(files.get('pages/data.md')).toEqual(Buffer.from('Second\n'));
  expect(keys('changed')).toEqual(['has_registration', 'phases.2.public_data']);
  expect(keys('not-carried')).toEqual(['leaderboard.columns.rank']);
});

describe('an EvalAI bundle', () => {
  const evalai = ({ top = {}, phase = {}, visibilities = [3] } = {}) => ({
    'challenge_config.yaml': stringify({
      title: 'Pets',
      published: true,
      evaluation_script: 'evaluation_script.zip',
      start_date: '2026-02-01 00:00:00',
      end_date: '2026-12-01 00:00:00',
      leaderboard: [
        {
          id: 1,
          schema: {
            labels: ['Time', 'Error'],
            default_order_by: 'Error',
            metadata: { Error: { sort_ascending: true } },
          },
        },
      ],
      challenge_phases: [
        {
          id: 7,
          name: 'Test Phase',
          codename: 'test_1',
          leaderboard_public: true,
          start_date: '2026-01-01 00:00:00',
          end_date: '2026-06-01 23:59:59',
          test_annotation_file: 'annotations/test.json',
          max_submissions_per_month: 5,
          ...phase,
        },
      ],
      dataset_splits: ['open', 'held'].map((codename, id) => ({ id, codename })),
      challenge_phase_splits: visibilities.map((visibility, dataset_split_id) => ({
        challenge_phase_id: 7,
        leaderboard_id: 1,
        dataset_split_id,
        visibility,
      })),
      ...top,
    }),
    'annotations/test.json': '{"a": 1}',
    'evaluation_script/__init__.py': 'from .main import evaluate',
  });

  it('makes fields of the meta attributes', async () => {
    const submission_meta_attributes = [
      { name: 'pre_trained', description: 'Is it?', type: 'boolean', required: true },
      { name: 'Kind', type: 'radio', options: ['CNN', 'Other'] },
      { name: 'Tools', type: 'checkbox', options: ['a', 'b'] },
    ];
    const { parsed, keys } = await convert(evalai({ phase: { submission_meta_attributes } }));
    expect(parsed.fields.map(Object.values)).toEqual([
      ['pre-trained', 'pre_trained: Is it?', 'yes-no', ['yes', 'no'], true, true],
      ['kind', 'Kind', 'choice', ['CNN', 'Other'], false, true],
      ['tools', 'Tools', 'text', [], false, true],
    ]);
    expect(keys('changed')).toEqual(['challenge_phases[0].submission_meta_attributes[2].type']);
  });

  it('keeps the phase codename, the split and the gold file as it is', async () => {
    const { written, files, warnings } = await convert(evalai());
    expect(warnings).toEqual([]);
    expect(written.phases).toEqual([
      {
        name: 'test-1',
        feedback: 'full',
        opens: '2026-02-01T00:00:00Z',
        closes: '2026-06-01T23:59:59Z',
        quota: { perMonth: 5 },
        tasks: [
          {
            name: 'open',
            type: 'program',
            gold: 'gold/test-1.json',
            program: {
              path: 'programs/evaluation-script',
              convention: 'evalai',
              phase: 'test_1',
              split: 'open',
            },
            metrics: [{ id: 'Error', direction: 'lower' }],
            report: [{ id: 'Time', direction: 'higher' }],
          },
        ],
      },
    ]);
    expect(files.get('gold/test-1.json')).toEqual(Buffer.from('{"a": 1}'));
  });

  it.each([
    { phase: { leaderboard_public: false } },
    { phase: { leaderboard_public: undefined } },
    { phase: { is_public: false } },
    { visibilities: [1] },
    { visibilities: [2] },
    { visibilities: [undefined] },
  ])('is blind with %j', async (change) => {
    const { parsed, keys } = await convert(evalai(change));
    expect([parsed.phases[0].feedback, keys('hidden-results').length]).toEqual(['blind', 1]);
  });

  it('ranks by the hidden split, and stays a draft if it was unpublished', async () => {
    const { parsed } = await convert(evalai({ visibilities: [3, 1], top: { published: false } }));
    expect(parsed.status).toBe('draft');
    expect(parsed.phases[0]).toMatchObject({
      feedback: 'blind',
      tasks: [
        { name: 'open', weight: 0 },
        { name: 'held', weight: 1 },
      ],
    });
  });

  it('is refused if it only takes code', async () => {
    expect(await refusal(evalai({ top: { is_docker_based: true } }))).toMatchObject({
      code: 'takes-code',
      message: expect.stringContaining('is_docker_based'),
    });
  });
});

it.each([
  ['not-a-bundle', { 'readme.txt': 'Hello' }],
  ['not-a-bundle', { ...inFolder('a', codabench()), ...inFolder('b', codabench()) }],
  ['not-a-bundle', codabench({ top: { version: 3 } })],
  ['not-a-bundle', codabench({ top: { phases: 'none yet' } })],
  ['bad-yaml', { 'competition.yaml': 'title: [' }],
  ['bad-yaml', { 'competition.yaml': 'title: *nowhere' }],
  [
    'takes-code',
    codabench({ task: { ingestion_program: 'x', ingestion_only_during_scoring: true } }),
  ],
])('refuses a bundle as %s (%#)', async (code, files) => {
  expect(await refusal(files)).toMatchObject({ code });
});

it('counts inner zips together against the limit', async () => {
  const large = (letter) => zip({ data: letter.repeat(60_000) });
  const files = { 'ref.zip': await large('a'), 'scorer.zip': await large('b') };
  const bundle = codabench({
    task: { reference_data: 'ref.zip', scoring_program: 'scorer.zip' },
    files,
  });
  const limitedTo = (unpackedBytes) => refusal(bundle, { ...DEFAULT_LIMITS, unpackedBytes });
  expect(await limitedTo(100_000)).toMatchObject({ code: 'unpacked-size-limit' });
  expect(await limitedTo(130_000)).toBeNull();
});
