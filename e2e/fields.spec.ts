import { writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pets, PETS_GOLD, petsDefinition, petsFile, pushPets } from './support/pets.js';
import { temporaryFolder } from './support/processes.js';
import { ADMIN_TOKEN, form, Site } from './support/site.js';
import { ADMIN, Contest, newPerson, type Person } from './support/teams.js';

const DATA = { name: 'data', title: 'External data', type: 'yes/no', required: true };
const SIZE = { name: 'size', choices: ['small', 'Large'] };
const MODEL = { name: 'model', title: 'Base <model> & 100%' };
const CONTACT = { name: 'contact', onBoard: false };
const KEYS = { fields: [DATA, SIZE, MODEL, CONTACT], quota: { total: 3 } };
const AWKWARD = `=1+1 <b>&_ '); --`;

let site: Site;
let contest: Contest;
let [ann, bob, cy]: Person[] = [];
const ids: Record<string, string> = {};

const parts = (answers: object) =>
  Object.fromEntries(Object.entries(answers).map(([name, text]) => [`field.${name}`, text]));
const change = ({ token }: { token: string }, id: string, json: object) =>
  site.call(`submissions/${id}`, { token, method: 'PATCH', json });
const ranks = async (query: string, { slug } = contest) =>
  (await site.board(slug, `?entries=all&${query}`)).entries.map(
    ({ rank, name }) => `${rank} ${name}`,
  );
const exported = async (format: string) =>
  (await contest.call(undefined, 'GET', `leaderboard/export?entries=all&format=${format}`)).text;

beforeAll(async () => {
  site = await Site.create({ HOLDOUT_RATE_LIMIT: 'off' });
  [ann, bob, cy] = await Promise.all(['Ann', 'Bob', 'Cy'].map((name) => newPerson(site, name)));
  contest = await Contest.create(site, KEYS);
  for (const [{ token }, name, right, answers, more] of [
    [
      ann,
      'big',
      9,
      { data: 'TRUE', size: 'large', model: AWKWARD, contact: 'room 12' },
      { steps: '100' },
    ],
    [bob, 'masked', 8, { data: 'no', size: 'small', model: 'BobBERT' }, { anonymous: 'true' }],
    [bob, 'plain', 7, { data: 'no', model: ' RoBERTa ', size: '' }, { steps: '10' }],
  ] as const) {
    const fields = { name, ...parts(answers), ...more };
    ids[name] = (await site.submit(token, contest.slug, pets(right), { fields })).id;
  }
});
afterAll(() => site.stop());

describe('submitting', () => {
  it('names each fault with its remedy, and spends no quota', async () => {
    const fields = parts({ size: 'huge', modle: 'x', model: 'two\nlines' });
    const { status, body } = await site.upload(cy.token, contest.slug, pets(5), { fields });
    expect([status, body.code, body.problems.map(({ code }) => code)]).toEqual([
      400,
      'invalid-fields',
      ['bad-answer', 'unknown-field', 'bad-answer', 'missing-field'],
    ]);
    expect(body.detail).toMatch(/one of "small", "Large".*Its fields are "data".*--field data=/);
    expect((await contest.ok(cy, 'GET', 'quota')).left).toBe(3);
  });

  it('asks nothing of a check or a baseline', async () => {
    const check = await site.submit(cy.token, contest.slug, pets(5), { query: '?dryRun=true' });
    const options = { query: '?baseline=true', fields: { name: 'majority' } };
    const baseline = await site.submit(ADMIN_TOKEN, contest.slug, pets(5), options);
    expect([check.status, baseline.status, baseline.fields]).toEqual(['valid', 'scored', {}]);
  });

  it('gives the answers to each track of one upload', async () => {
    const { slug } = await Contest.create(site, { ...KEYS, tracks: 'per-task' });
    const send = (answers: object) =>
      site.call(`benchmarks/${slug}/submissions/all-tracks`, {
        token: cy.token,
        body: form({ name: 'all', ...parts(answers) }, pets(5)),
      });
    expect((await send({})).body.code).toBe('invalid-fields');
    expect((await send({ data: 'no' })).body.submissions).toMatchObject([
      { fields: { data: 'no' } },
    ]);
  });

  it('lists, checks, sends, mends and filters them with the command', async () => {
    const { slug } = await Contest.create(site, KEYS);
    const file = join(temporaryFolder(), 'pets.tsv');
    const cli = (...args: string[]) => site.cli(cy.token, ...args);
    expect((await cli('benchmark', 'show', slug)).stdout).toMatch(
      /^data +External data +yes \| no +yes +yes$/m,
    );
    // The file is not there yet, so this refusal comes before any upload.
    const submit = ['submit', slug, file, '--name', 'mine', '--json'];
    expect((await cli(...submit, '--field', 'data=maybe')).json).toEqual({
      code: 'invalid-fields',
      detail: 'The field "data" does not take "maybe". Give yes or no.',
    });
    writeFileSync(file, petsFile(6));
    const sent = await cli(
      ...submit,
      '--field',
      'data=yes',
      '--field',
      'model=a=b',
      '--steps',
      '5',
    );
    expect(sent.json.fields).toEqual({ data: 'yes', model: 'a=b' });

    const flags =
      '--field data=no --field model= --no-steps --parameters 7B --test-set-guided-choices false';
    const { json } = await cli('entry', 'set', sent.json.id, ...flags.split(' '), '--json');
    expect([json.fields, json.declared]).toEqual([
      { data: 'no' },
      { parameters: 7e9, testSetGuidedChoices: false },
    ]);
    expect((await cli('board', slug, '--field', 'data=no')).stdout).toMatch(
      /Tries +data +size +model\n +accuracy +accuracy\n.* mine .* no\n/,
    );
  });
});

describe('the board', () => {
  it("shows no field that is off it, and no anonymous entry's free text", async () => {
    const { fields, entries } = await site.board(contest.slug, '?entries=all');
    expect(fields.map(({ name }) => name)).toEqual(['data', 'size', 'model']);
    const shown = [
      { data: 'yes', size: 'Large', model: AWKWARD },
      { data: 'no', size: 'small' },
    ];
    expect(entries.slice(0, 2).map((entry) => entry.fields)).toEqual(shown);
    for (const [at, id] of [ids.big, ids.masked].entries())
      expect((await site.final(id, cy.token)).fields).toEqual(shown[at]);
    expect((await site.final(ids.masked, bob.token)).fields.model).toBe('BobBERT');
  });

  it.each([
    ['field=data=no', ['2 masked', '3 plain']],
    ['field=data=false&field=size=SMALL', ['2 masked']],
    ['field=data=no&search=pla', ['3 plain']],
    ['field=model=bert', ['3 plain']],
    ['field=model=', ['1 big', '3 plain']],
    [`field=model=${encodeURIComponent(AWKWARD)}`, ['1 big']],
    ['field=model=.*', []],
  ])('is filtered by %s, with its ranks', async (query, expected) => {
    expect(await ranks(query)).toEqual(expected);
  });

  it.each(['contact=room', 'data', 'data=maybe', 'data=yes&field=data=no', 'model=%00'])(
    'refuses the filter %s',
    async (filter) => {
      expect(await site.board(contest.slug, `?field=${filter}`)).toMatchObject({ status: 400 });
    },
  );

  it('exports them as text', async () => {
    for (const [format, title, cell] of [
      ['csv', 'field.data,field.size,field.model', `,yes,Large,"'=1+1 <b>&_ ');' --"`],
      [
        'latex',
        'Base \\textless{}model\\textgreater{} \\& 100\\%',
        '\\textless{}b\\textgreater{}\\&\\_',
      ],
      ['markdown', 'Base \\<model\\> \\& 100%', '\\<b\\>\\&\\_'],
      ['html', 'Base &#60;model&#62; &#38; 100%', '&#60;b&#62;&#38;_'],
      ['json', MODEL.title, AWKWARD],
    ]) {
      const text = await exported(format);
      expect(text).toContain(title);
      expect(text).toContain(cell);
      expect(text).not.toMatch(/BobBERT|room 12/);
    }
    const folder = temporaryFolder();
    await site.cli(ADMIN_TOKEN, 'export', contest.slug, folder);
    expect(await readFile(join(folder, 'index.html'), 'utf8')).toContain('<td>RoBERTa</td>');
    const { text } = await contest.call(ADMIN, 'GET', 'records/results.csv');
    expect(text).toMatch(/field\.model,field\.contact[^]*"'=1\+1.*,room 12[^]*BobBERT/);
  });
});

describe('mending an entry', () => {
  it('reranks the budget board, renews cached pages, and is logged without free text', async () => {
    expect(await ranks('frontier=steps')).toEqual(['1 big', '2 plain']);
    expect(await ranks('field=data=yes')).toEqual(['1 big']);
    const mend = { steps: '1K', fields: { data: true, model: 'Ours' } };
    expect((await change(cy, ids.plain, mend)).status).toBe(403);
    expect((await change(bob, ids.plain, mend)).body.declared).toEqual({ steps: 1000 });
    expect(await ranks('frontier=steps')).toEqual(['1 big']);
    expect(await ranks('field=data=yes')).toEqual(['1 big', '3 plain']);
    const { events } = await contest.ok(ADMIN, 'GET', 'audit-log');
    const { details } = events.find(({ action }) => action === 'entry-changed');
    expect(details).toMatchObject({
      changed: ['steps', 'field.data', 'field.model'],
      claims: ['field.data from no to yes', 'steps from 10 to 1000'],
    });
    expect(JSON.stringify(events)).not.toContain('Ours');
  });

  it('clears an optional answer, but no required one', async () => {
    expect((await change(bob, ids.plain, { fields: { data: null } })).body.problems).toMatchObject([
      { code: 'missing-field' },
    ]);
    expect((await change(bob, ids.plain, { fields: { model: null } })).body.fields).toEqual({
      data: 'yes',
    });
  });

  it('leaves sizes and choices of a final ranking to organisers', async () => {
    const final = await Contest.create(site, KEYS);
    const fields = { ...parts({ data: 'yes' }), steps: '9' };
    const { id } = await site.submit(ann.token, final.slug, pets(9), { fields });
    await pushPets(site, final.slug, { ...KEYS, status: 'archived' });
    for (const edit of [
      { steps: 1 },
      { steps: null },
      { flops: 1 },
      { fields: { data: 'no' } },
      { fields: { size: 'small' } },
    ])
      expect((await change(ann, id, edit)).body.code).toBe('final-ranking');
    const harmless = {
      steps: 9,
      codeUrl: 'https://example.org/',
      fields: { data: 'yes', model: 'M' },
    };
    expect((await change(ann, id, harmless)).status).toBe(200);
    expect((await change(ADMIN, id, { fields: { data: 'no' } })).body.warnings).toContainEqual(
      expect.objectContaining({ code: 'changes-record' }),
    );
    expect(await ranks('field=data=no', final)).toEqual(['1 entry']);
  });
});

it('reports changed fields in a push, makes no version, and keeps the answers', async () => {
  const fields = [
    { ...DATA, name: 'outside' },
    { ...SIZE, choices: ['small', 'huge'] },
    { ...MODEL, choices: ['RoBERTa'] },
    { name: 'contact' },
  ];
  const { changes } = await site.push(petsDefinition(contest.slug, { ...KEYS, fields }), PETS_GOLD);
  expect(changes.map(({ code }) => code).join(' ')).toBe(
    'fields-changed answers-kept fields-changed field-required fields-changed answers-kept ' +
      'fields-changed answers-kept fields-changed answers-shown',
  );
  const { version, entries } = await site.board(contest.slug, '?entries=all');
  // What was free text stays hidden, now that its field is a choice.
  expect([version, entries[0].fields, entries[1].fields]).toEqual([
    1,
    { size: 'Large', model: AWKWARD, contact: 'room 12' },
    { size: 'small' },
  ]);
  expect((await contest.call(ADMIN, 'GET', 'records/results.csv')).text).toContain('field.data');
  expect((await change(ann, ids.big, { fields: { contact: null } })).status).toBe(200);

  await pushPets(site, contest.slug, KEYS);
  expect(await ranks('field=data=yes')).toEqual(['1 big', '3 plain']);
});
