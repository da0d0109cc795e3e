import { DEFAULT_LIMITS } from '@holdout/formats';
import { checkPage, importTestSet, parseDefinition } from '../src/index.js';

const TASK = { name: 'pets', type: 'classification', labels: ['cat', 'dog'], metrics: 'accuracy' };
const define = (pages: unknown, gold = 'pets.tsv') =>
  parseDefinition(
    JSON.stringify({
      slug: 'pets',
      title: 'Pets',
      feedback: 'full',
      tasks: [{ ...TASK, gold }],
      pages,
    }),
  );
const source = (name: string, text: string | Buffer) => ({
  name,
  read: () => Promise.resolve(Buffer.from(text)),
});
const refusal = (code: string) => ({ problems: [expect.objectContaining({ code })] });

it('names a page after its file, unless the definition says otherwise', () => {
  const given = { file: 'x.md', title: 'How to cite', name: 'Cite' };
  expect(define(['texts/data_format.md', 'faq.MD', '规则.md', given]).pages).toEqual([
    { name: 'data-format', title: 'Data format', file: 'texts/data_format.md' },
    { name: 'faq', title: 'FAQ', file: 'faq.MD' },
    { name: 'page-3', title: '规则', file: '规则.md' },
    { name: 'cite', title: 'How to cite', file: 'x.md' },
  ]);
  expect(define([])).not.toHaveProperty('pages');
});

it.each([
  [['pets.tsv'], 'pets.tsv', /ends in \.md/],
  [['./Labels.md'], 'labels.md', /among the gold files/],
  [['a/rules.md', 'b/rules.md'], 'pets.tsv', /another `name`/],
  [Array.from({ length: 11 }, (_, at) => `${at}.md`), 'pets.tsv', /10 pages at most/],
])('refuses the pages %j', (pages, gold, message) => {
  expect(() => define(pages, gold)).toThrow(message);
});

describe('the text of a page', () => {
  const rows = [...'cddcdcccddcddccdcdddccdcdcccdd'].map((letter, at) => [
    `pet-${7 * at}x`,
    letter === 'c' ? 'cat' : 'dog',
  ]);
  const lines = (write: (row: string[]) => string, some = rows) => some.map(write).join('\n');
  const gold = `id\tlabel\n${lines((row) => row.join('\t'))}\n`;
  const check = async (text: string | Buffer) => {
    const open = (path: string) => source(path, gold);
    const { testSet } = await importTestSet(define([]).phases[0], open, DEFAULT_LIMITS);
    return checkPage(source('data.md', text), [testSet], DEFAULT_LIMITS);
  };
  const within = (block: string) => `# Data\n\nSome words, and more.\n\n${block}\n\nThe end.\n`;

  it.each([
    ['the gold file', gold],
    ['a code block', within(`\`\`\`csv\nid,label\n${lines((row) => row.join())}\n\`\`\``)],
    ['a table', within(`| id | label |\n|---|:-:|\n${lines((row) => `| ${row.join(' | ')} |`)}`)],
    ['indented labels alone', within(lines(([, label]) => `    ${label}`))],
  ])('may not hold the labels as %s', async (_, text) => {
    await expect(check(text)).rejects.toMatchObject(refusal('page-is-gold'));
  });

  it('may show the format with invented labels', async () => {
    const invented = lines(([id]) => `${id},cat`);
    await expect(check(within(`\`\`\`\nid,label\n${invented}\n\`\`\``))).resolves.toBeUndefined();
  });

  it('is text, and not empty', async () => {
    await expect(check(' \n')).rejects.toThrow(/empty/);
    await expect(check(Buffer.from('%PDF-1.7\n\0\xff\xfe\0\x01', 'latin1'))).rejects.toThrow(
      /data\.md/,
    );
  });
});
