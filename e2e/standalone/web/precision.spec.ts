import { inBrowser, openTab, rowsOf } from '../../support/browser.js';
import { sees } from '../../support/pages.js';
import { holdout } from '../../support/processes.js';
import { Site } from '../../support/site.js';

const BITS = { Otter: 0.951, Mink: 0.9512, Heron: 0.99, Stoat: 1.04 };
const DOCUMENTS = Array.from({ length: 200 }, (_, row) => row);
/** Ten bytes and two words, so a word's perplexity is 2 to the power of five times the bits. */
const TEXT = 'abcd efghi';
const GOLD = `id,text,split\n${DOCUMENTS.map((row) => `${row},${TEXT},${row < 60 ? 'public' : 'private'}\n`).join('')}`;

/** Documents lie 10% above and below in turn, so each part of the test set has exactly these bits. */
const predictions = (bits: number) =>
  DOCUMENTS.map((id) => {
    const logprob = -bits * Math.LN2 * TEXT.length * (id % 2 ? 1.1 : 0.9);
    return `${JSON.stringify({ id, logprob })}\n`;
  }).join('');

let site: Site;
const ids: Record<string, Record<string, string>> = { full: {}, sealed: {} };
const cli = async (...args: string[]) => (await holdout(args, { HOLDOUT_URL: site.url })).stdout;
const badges = (slug: string) =>
  Promise.all(
    Object.values(ids[slug]).map(
      async (id) => /: ([\d.]+) ·/.exec((await site.call(`submissions/${id}/badge.svg`)).text)[1],
    ),
  );

beforeAll(async () => {
  site = await Site.create();
  for (const slug of ['full', 'sealed']) {
    const task = {
      name: 'Wiki',
      type: 'language-modelling',
      gold: 'gold.csv',
      metrics: ['bits-per-byte'],
      report: ['word-perplexity'],
      ...(slug === 'sealed' && { columns: { split: 'split' } }),
    };
    const definition = { slug, title: 'Text', feedback: slug, tasks: [task] };
    expect(await site.push(definition, { 'gold.csv': GOLD })).toMatchObject({ problems: [] });
  }
  for (const [name, bits] of Object.entries(BITS)) {
    const token = await site.user(name);
    for (const slug of ['full', 'sealed']) {
      const files = { 'Wiki.jsonl': predictions(bits) };
      ids[slug][name] = (await site.submit(token, slug, files, { fields: { name } })).id;
    }
  }
});
afterAll(() => site.stop());

it("tells each metric's digits, and the policy's rounding", async () => {
  const metrics = { 'bits-per-byte': { decimals: 3 }, 'word-perplexity': { decimals: 2 } };
  const precision = { decimals: 3, rounding: null, tasks: { Wiki: { decimals: 3, metrics } } };
  expect((await site.board('full')).precision).toEqual(precision);
  expect((await site.final(ids.full.Otter)).result.precision).toEqual(precision);
  expect((await site.board('sealed')).precision).toEqual({
    ...precision,
    rounding: { decimals: 1, significant: 3 },
  });
});

it('gives bits per byte three decimals in badges and in the terminal', async () => {
  expect(await badges('full')).toEqual(['0.951', '0.951', '0.990', '1.040']);
  expect(await cli('board', 'full')).toMatch(/Otter +0\.951 .*Heron +0\.990 .*Stoat +1\.040 /s);
  expect(await cli('entry', 'show', ids.full.Otter)).toMatch(/word-perplexity +27\.00 /);
});

it('gives a significant gap the digits that it needs', async () => {
  const text = await cli('compare', ids.full.Otter, ids.full.Mink);
  expect(text).toMatch(/-0\.0002 +\[-0\.0002\d+, -0\.0001\d+\] +<0\.001 +significant/);
  expect(text).toContain('is 0.0002 below');
});

it('ranks the public part by three digits, and shows no fourth', async () => {
  const { entries } = await site.board('sealed');
  expect(entries.map(({ rank, score }) => [rank, score.median])).toEqual([
    [1, 0.951],
    [1, 0.951],
    [3, 0.99],
    [4, 1.04],
  ]);
  expect(await badges('sealed')).toEqual(['0.951', '0.951', '0.990', '1.04']);
  expect(await cli('board', 'sealed')).toMatch(/Stoat +1\.04 .*to three or four digits/s);
  expect(await cli('compare', ids.sealed.Stoat, ids.sealed.Heron)).toContain('is 0.05 above');
});

inBrowser('in a browser', () => {
  it('shows the same digits on the board, an entry and a comparison', async () => {
    const page = await openTab(site);
    const medians = async (slug: string) => {
      await page.goto(`/benchmarks/${slug}`);
      return (await rowsOf(page, 'Leaderboard')).map((row) => row[3].split(' ')[0]);
    };
    expect(await medians('full')).toEqual(['0.951', '0.951', '0.990', '1.040']);
    expect(await medians('sealed')).toEqual(['0.951', '0.951', '0.990', '1.04']);
    await sees(page, 'public part of the test set, to three or four digits.');

    await page.goto(`/entries/${ids.full.Heron}`);
    await sees(page, 'Median 0.990 (95');
    const metrics = await rowsOf(page, 'Metrics and signatures');
    expect(metrics.map((row) => row[2])).toEqual(['0.990', '30.91']);

    await page.goto(`/benchmarks/full/compare?a=${ids.full.Otter}&b=${ids.full.Mink}`);
    await sees(page, '“Otter” is better than “Mink”.');
    await sees(page, 'A’s median minus B’s is −0.0002, with');
  });
});
