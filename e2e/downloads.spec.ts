import { column, zipOf } from './support/files.js';
import { ADMIN_TOKEN, Site } from './support/site.js';
import { ROWS, splitGold, splitTask } from './support/split-task.js';

let site: Site;
beforeAll(async () => {
  site = await Site.create();
});

const isFlipped = (row: number) => row % 3 === 0;

/** The test rows in another layout than the gold's: reversed, with numbers for the classes. */
const LABELLED = `key,text,y\n${Array.from(
  { length: ROWS },
  (_, row) => `${row},Text ${row},${row % 2}\n`,
)
  .reverse()
  .join('')}`;

const push = (slug: string, feedback: string, downloads = {}, gold = splitGold()) => {
  const definition = {
    slug,
    title: 'Downloads',
    feedback,
    tasks: [splitTask('A')],
    downloads: Object.keys(downloads),
  };
  return site.push(definition, { 'A.tsv': gold, ...downloads });
};
const post = (path: string) => site.call(`benchmarks/${path}`, { token: ADMIN_TOKEN, json: {} });
const download = (slug: string, name: string) => site.call(`benchmarks/${slug}/downloads/${name}`);
const leak = (words: string) => ({
  code: 'download-is-gold',
  message: expect.stringContaining(words),
});

it.each(['sealed', 'blind'])('refuses a download with the labels under %s', async (feedback) => {
  const inputs = column(
    'text',
    Array.from({ length: ROWS }, (_, row) => `Text ${row}`),
  );
  const harmless = { 'inputs.tsv': inputs, 'guide.pdf': '%PDF-1.7\n' };
  const accepted = await push(feedback, feedback, harmless);
  expect(accepted.status).toBe('imported');
  expect(accepted.warnings).not.toContainEqual(leak(''));

  const zip = await zipOf({ 'inputs.tsv': inputs, 'test.csv': LABELLED });
  expect(await push(feedback, feedback, { 'data.zip': zip })).toMatchObject({
    status: 'rejected',
    problems: [leak('"data.zip" holds, in the column "y" of "test.csv", the labels of A')],
  });
  expect((await download(feedback, 'data.zip')).status).toBe(404);
  expect((await download(feedback, 'inputs.tsv')).text).toBe(inputs);
});

it('warns under full, and serves the file', async () => {
  const pushed = await push('full', 'full', { 'test.csv': LABELLED });
  expect(pushed.status).toBe('imported');
  expect(pushed.warnings).toContainEqual(leak('so anyone can score perfectly'));
  expect((await download('full', 'test.csv')).text).toBe(LABELLED);
});

it('only warns once the phase is revealed', async () => {
  await push('revealed', 'sealed');
  expect((await post('revealed/reveals')).status).toBeLessThan(300);
  const pushed = await push('revealed', 'sealed', { 'test.csv': LABELLED });
  expect(pushed.status).toBe('imported');
  expect(pushed.warnings).toContainEqual(leak('the column "y"'));
  expect((await download('revealed', 'test.csv')).text).toBe(LABELLED);
});

it('refuses a switch back to labels that a download has since taken', async () => {
  await push('switched', 'sealed');
  // With no entry to rescore, the new labels go live at once.
  const pushed = await push('switched', 'sealed', { 'old.csv': LABELLED }, splitGold(isFlipped));
  expect(pushed).toMatchObject({ status: 'imported', problems: [] });

  expect((await post('switched/versions/1/switch')).body).toMatchObject({
    code: 'download-is-gold',
    problems: [leak('"old.csv" holds, in the column "y"')],
  });
  const { body } = await site.call('benchmarks/switched/versions', { token: ADMIN_TOKEN });
  expect(body.versions).toMatchObject([{ isLive: false }, { isLive: true }]);
});
