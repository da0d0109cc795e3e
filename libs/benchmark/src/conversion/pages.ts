import { decodeText, InputError, quote } from '@holdout/formats';
import { MOST_PAGE_BYTES, MOST_PAGES } from '../model/index.js';
import type { BundleFiles } from './bundle-files.js';
import type { Competition, NamedPath } from './competition.js';
import type { Notes } from './notes.js';
import type { References } from './references.js';

/** The most that a description, or the terms, may have. */
const LONGEST_TEXT = 100_000;
/** HTML is far longer than its Markdown, above all with images inside it. */
const LARGEST_PAGE = 5_000_000;

/** The page that a visitor sees first on the other platforms. */
const FRONT_PAGE = /^(overview|about|home|introduction|description)$/i;

export const TERMS_FILE = 'terms.md';

export interface Pages {
  description: string;
  pages: { title: string; text: string }[];
  terms?: string;
  /** Pages that did not fit, by their names. */
  tooLong: { name: string; text: string }[];
}

/** The pages and terms in Markdown. The summary, the front page and the phases make the description. */
export async function readPages(
  { summary, pages, phases, terms }: Competition,
  bundle: BundleFiles,
  references: References,
  notes: Notes,
): Promise<Pages> {
  const read = async (file?: string | NamedPath): Promise<string | undefined> => {
    if (typeof file !== 'object') return file;
    const bytes = bundle.find(file);
    if (!bytes) return undefined;
    if (Buffer.isBuffer(bytes) && !(await references.mayBeIn({ path: file.path, bytes })))
      return markdownOf(bytes, file, notes);
    notes.add('bad-value', file.key, 'This is a folder or reference data, so it is no page.');
    return undefined;
  };

  const parts = [{ title: '', text: summary }];
  const own: Pages['pages'] = [];
  for (const { title, file } of pages) {
    const text = await read(file);
    const fits = text && own.length < MOST_PAGES && Buffer.byteLength(text) < MOST_PAGE_BYTES;
    if (fits && !FRONT_PAGE.test(title)) own.push({ title, text });
    else parts.push({ title, text });
  }
  for (const { name, description } of phases)
    parts.push({ title: `Phase: ${name}`, text: await read(description) });

  const result: Pages = {
    description: '',
    pages: own,
    terms: (await read(terms)) || undefined,
    tooLong: [],
  };
  for (const { title, text } of parts) {
    if (!text) continue;
    const heading = title && !/^# /.test(text) ? `# ${title}\n\n` : '';
    const longer = `${result.description}\n${heading}${text}\n`.trimStart();
    if (longer.length <= LONGEST_TEXT) result.description = longer;
    else result.tooLong.push({ name: title || 'summary', text });
  }
  if (result.terms && result.terms.length > LONGEST_TEXT) {
    result.tooLong.push({ name: 'terms', text: result.terms });
    result.terms = undefined;
  }
  return result;
}

async function markdownOf(
  bytes: Buffer,
  { path, key }: NamedPath,
  notes: Notes,
): Promise<string | undefined> {
  if (bytes.length > LARGEST_PAGE) {
    notes.add('not-carried', key, `${quote(path)} is too large for a page.`);
    return undefined;
  }
  let text: string;
  try {
    text = decodeText(bytes, path).replace(/\r\n?/g, '\n');
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    notes.add('bad-value', key, `${quote(path)} was left out. ${error.problems[0].message}`);
    return undefined;
  }
  const hasTags = /<\/(p|div|h\d|a|b|strong|li|table|span|center|body|pre)>|<(br|img|p)\b/i.test(
    text,
  );
  if (/<(img|iframe|script|video)\b|!\[/i.test(text))
    notes.add('not-carried', key, 'Its images become links, and nothing embedded in it is kept.');
  // Both platforms show Markdown in a file of any name.
  if (hasTags && !/\.(md|markdown)$/i.test(path)) {
    const { NodeHtmlMarkdown } = await import('node-html-markdown');
    const html = text.replace(/^\s*<!doctype[^>]*>/i, '');
    return NodeHtmlMarkdown.translate(html, {
      maxConsecutiveNewlines: 2,
      bulletMarker: '-',
    }).trim();
  }
  if (hasTags)
    notes.add('changed', key, 'HTML within Markdown is shown as text. Rewrite its tags.');
  return text.trim();
}
