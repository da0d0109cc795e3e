import { pets, pushPets } from './support/pets.js';
import { Site } from './support/site.js';
import { missing, splitGold, splitTask } from './support/split-task.js';
import { ADMIN, newPerson, type Person } from './support/teams.js';

const ALLOW_ORIGIN = 'access-control-allow-origin';
const BOARD = 'benchmarks/pets/leaderboard';

let site: Site;
let ann: Person;
let listed: string;

const enter = async (slug: string, fields = {}, files: object = pets(8)) =>
  (await site.submit(ann.token, slug, files as any, { fields: { name: 'tabby', ...fields } })).id;

beforeAll(async () => {
  site = await Site.create({ HOLDOUT_RATE_LIMIT: 'off' });
  ann = await newPerson(site, 'Ann');
  await pushPets(site, 'pets', { title: 'Cats & "dogs" $&' });
  listed = await enter('pets');
});

describe('a page of another origin', () => {
  it('may read a cached page, a 304, a HEAD and a refusal', async () => {
    const first = await site.call(BOARD);
    const replies = [
      first,
      await site.call(BOARD),
      await site.call(BOARD, { headers: { 'if-none-match': first.headers.get('etag') } }),
      await site.call(BOARD, { method: 'HEAD' }),
      await site.call(`${BOARD}?limit=none`),
      await site.call('benchmarks/absent/leaderboard'),
    ];
    expect(replies.map(({ status, headers }) => [status, headers.get(ALLOW_ORIGIN)])).toEqual(
      [200, 200, 304, 200, 400, 404].map((status) => [status, '*']),
    );
  });

  it('gets no leave to send a token or a write', async () => {
    const headers = { origin: 'https://example.org', 'access-control-request-method': 'GET' };
    const reply = await site.call(BOARD, { method: 'OPTIONS', headers });
    expect([reply.status, reply.headers.get(ALLOW_ORIGIN)]).toEqual([404, null]);
  });

  it.each([
    '/',
    '/benchmarks/pets',
    '/benchmarks/pets/manage',
    '/sign-in',
    '/api/docs',
    '/python/simple/',
    `${BOARD}/export?format=html`,
  ])('may not frame %s', async (path) => {
    const { status, headers } = await site.call(path);
    expect([status, headers.get('content-type')]).toEqual([
      200,
      expect.stringMatching(/^text\/html/),
    ]);
    expect(headers.get('content-security-policy')).toContain("frame-ancestors 'none'");
  });
});

describe('the preview of a link', () => {
  /** An admin asks, who may read everything, and must get no more than a visitor. */
  async function previewOf(path: string) {
    const { status, text } = await site.call(path, ADMIN);
    expect([status, text]).toEqual([200, (await site.call(path)).text]);
    return [...text.matchAll(/property="og:(?:title|description)" content="([^"]*)"/g)].map(
      ([, content]) => content.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)),
    );
  }
  const expectNone = async (path: string) =>
    expect((await site.call(path, ADMIN)).text).toBe((await site.call('/')).text);

  it('names a benchmark and its tasks', async () => {
    expect(await previewOf('/benchmarks/pets/charts')).toEqual([
      'Cats & "dogs" $&',
      'A leaderboard for pets, scored against hidden labels.',
    ]);
  });

  it("leads a feed reader to the benchmark's feed", async () => {
    const { text } = await site.call('/benchmarks/pets');
    const { headers } = await site.call(/<link rel="alternate"[^>]* href="([^"]+)"/.exec(text)[1]);
    expect(headers.get('content-type')).toMatch(/^application\/atom\+xml/);
    expect(headers.get(ALLOW_ORIGIN)).toBe('*');
  });

  it("gives an entry's team, score and interval", async () => {
    const [low, high] = (await site.call(`submissions/${listed}`)).body.result.score.interval;
    expect(await previewOf(`/entries/${listed}`)).toEqual([
      'tabby · Cats & "dogs" $&',
      expect.stringContaining(
        'An entry by Ann in phase main, track main. Median score 80.00, ' +
          `95% interval [${low.toFixed(2)}, ${high.toFixed(2)}], on version 1 of the test set.`,
      ),
    ]);
  });

  it('keeps an anonymous entry anonymous', async () => {
    const path = `/entries/${await enter('pets', { anonymous: 'true' })}`;
    expect((await previewOf(path))[1]).toMatch(/^An entry by Anonymous in/);
    expect((await site.call(path)).text).not.toContain('Ann');
  });

  it('is absent for a private, withdrawn or unknown entry', async () => {
    const withdrawn = await enter('pets');
    const reply = await site.call(`submissions/${withdrawn}/withdrawal`, {
      token: ann.token,
      json: {},
    });
    expect(reply.status).toBe(200);
    for (const id of [await enter('pets', { private: 'true' }), withdrawn, 'unknown', '%00'])
      await expectNone(`/entries/${id}`);
    await expectNone('/benchmarks/%00');
  });

  it.each([
    ['draft', { status: 'draft' }],
    ['invited', { visibility: 'invitation' }],
  ])('is absent for the %s benchmark and its entries', async (slug, keys) => {
    await pushPets(site, slug);
    const id = await enter(slug);
    await pushPets(site, slug, keys);
    await expectNone(`/benchmarks/${slug}`);
    await expectNone(`/entries/${id}`);
    expect((await site.call(`/embed/${slug}`)).text).toBe((await site.call('/embed/absent')).text);
  });

  it('holds no sealed score, and follows the basis in the address after a reveal', async () => {
    const paths = {};
    for (const feedback of ['sealed', 'blind']) {
      const definition = { slug: feedback, title: 'Split', feedback, tasks: [splitTask('A')] };
      await site.push(definition, { 'A.tsv': splitGold() });
      paths[feedback] = `/entries/${await enter(feedback, {}, { 'A.tsv': missing(1, 14) })}`;
    }
    const says = async (feedback: string, query = '') =>
      (await previewOf(paths[feedback] + query))[1];
    // 59 of the 60 public rows are right, and 126 of the 140 private ones.
    expect(await says('sealed', '?sealed=true')).toMatch(/Median score 98\.3, .*Provisional/);
    expect(await says('sealed', '?basis=private')).not.toContain('score 90');
    expect(await says('blind', '?sealed=true')).toBe(
      'An entry by Ann in phase main, track main. Its score is not shown.',
    );
    const reveal = await site.call('benchmarks/sealed/reveals', { ...ADMIN, json: {} });
    await site.call(`benchmarks/sealed/reveals/${reveal.body.id}?wait=30`, ADMIN);
    expect(await says('sealed')).toMatch(/Median score 90\.00, /);
    expect(await says('sealed', '?basis=public')).toMatch(/Median score 98\.3, /);
  });
});
