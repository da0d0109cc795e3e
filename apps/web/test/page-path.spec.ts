import { pagePath } from '../src/benchmark/page-path.js';

const pages = [
  { name: 'faq', file: 'faq.md' },
  { name: 'data', file: 'Les données.md' },
  { name: 'one', file: 'twice.md' },
  { name: 'other', file: 'twice.md' },
];

it.each([
  ['faq.md', '/benchmarks/pets/pages/faq'],
  ['../texts/faq.md#quota', '/benchmarks/pets/pages/faq'],
  ['./Les%20donn%C3%A9es.md', '/benchmarks/pets/pages/data'],
  ['https://example.org/faq.md', undefined],
  ['//example.org/faq.md', undefined],
  ['twice.md', undefined],
  ['none.md', undefined],
  ['#faq.md', undefined],
])('takes a link to %s for %s', (href, path) => {
  expect(pagePath({ slug: 'pets', pages }, href)).toBe(path);
});
