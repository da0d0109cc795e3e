import { decodeText, InputError, type Limits, type Source } from '@holdout/formats';
import { finderInDownload } from './download-labels.js';
import type { TestSet } from './test-set.js';

/** So many of a page's tables, code blocks and paragraphs are searched, the longest first. */
const MOST_BLOCKS = 10;
/** Fewer labels than this could match by chance. */
const FEWEST_LINES = 5;

const FENCE = /^\s*(```|~~~)/;
/** The line under a table's header. */
const isRule = (line: string): boolean => line.includes('|') && /^[\s:|-]+$/.test(line);

/**
 * Refuses a page that is no text, or that holds the labels of one of these test sets. They are
 * sought as in a download: in the whole file, and in its longest blocks.
 */
export async function checkPage(page: Source, testSets: TestSet[], limits: Limits): Promise<void> {
  const { name: file } = page;
  const bytes = await page.read();
  const text = decodeText(bytes, file);
  if (text.trim() === '') {
    const message = 'This page is empty. Write it, or take it out of `pages`.';
    throw new InputError({ code: 'empty-file', file, message });
  }
  for (const part of [bytes, ...blocksOf(text).map((block) => Buffer.from(block))]) {
    const find = await finderInDownload(
      { name: 'page', read: () => Promise.resolve(part) },
      limits,
    );
    for (const testSet of testSets) {
      const match = (await find(testSet)).at(0);
      if (!match) continue;
      const message = `This page holds the labels of ${match.task}, and anyone can read a page. Take them out, or show invented rows.`;
      throw new InputError({ code: 'page-is-gold', file, message });
    }
  }
}

/** The runs of lines between blank lines and fences. A Markdown table gets tabs between its cells. */
function blocksOf(text: string): string[] {
  const blocks: string[][] = [[]];
  for (const line of text.split(/\r\n?|\n/)) {
    if (line.trim() === '' || FENCE.test(line)) blocks.push([]);
    else if (!isRule(line)) blocks[blocks.length - 1].push(asRow(line.trim()));
  }
  return blocks
    .filter((lines) => lines.length >= FEWEST_LINES)
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_BLOCKS)
    .map((lines) => lines.join('\n'));
}

function asRow(line: string): string {
  if (!line.startsWith('|')) return line;
  const cells = line.replace(/^\||\|$/g, '').split('|');
  return cells.map((cell) => cell.trim()).join('\t');
}
