/** Files with one token a line. */
import { type Limits, readConll } from '@holdout/formats';
import { columnsNamed } from '../readers/columns.js';
import { fieldsOf } from '../readers/files.js';
import { conllSentences, tokenColumn } from '../task-types/sequence-labelling/conll-sentences.js';
import { TAG_NAMES } from '../task-types/sequence-labelling/read-gold.js';
import { TOKEN_NAMES } from '../task-types/sequence-labelling/sentence.js';
import { splitTag, tagRecogniser } from '../task-types/sequence-labelling/tags.js';
import { columnOf, type LabelledFile } from './labelled-file.js';

const SAMPLE_LINES = 2000;

const LAST_COLUMN = {
  code: 'label-assumed',
  message: 'The tags were taken from the last column. If another has the gold, put that one last.',
};

const sampleOf = (lines: string[]): string[] =>
  lines.slice(0, SAMPLE_LINES).filter((line) => line.trim() !== '' && !line.startsWith('#'));

export function isTreebank(lines: string[]): boolean {
  const words = sampleOf(lines).map((line) => line.split('\t'));
  const hasBreaks = lines.some((line, at) => at > 0 && line.startsWith('1\t'));
  return hasBreaks && words.every(([id]) => /^\d+([-.]\d+)?$/.test(id)) && words[0].length === 10;
}

/** Whether most lines end in a tag such as `O`, and some in one such as `B-PER`. */
export function isTagged(lines: string[]): boolean {
  const sample = sampleOf(lines);
  const tags = sample.flatMap((line) => {
    const cells = /[\t,;]/.test(line) ? line.trim().split(/[\t,;]/) : fieldsOf(line);
    return splitTag(cells[cells.length - 1].replaceAll('"', '')) ?? [];
  });
  return tags.length > 0.7 * sample.length && tags.some(({ type }) => type !== '');
}

/** A row for each sentence. Columns between the token and the tag are dropped. */
export function readTagged(name: string, lines: string[], limits: Limits): LabelledFile {
  const format = { limits, names: TAG_NAMES, isTag: tagRecogniser({ metrics: [] }) };
  const sentences = conllSentences(lines, name, {
    ...format,
    conllColumn: (found) => columnsNamed(found, TAG_NAMES).at(0) ?? found.width - 1,
  });
  const conll = readConll(lines, name, { ...format, headerNames: [...TAG_NAMES, ...TOKEN_NAMES] });
  const rows = [...conll.sentences].flat();
  const at = tokenColumn({ ...conll, file: name }, rows[0].cells);
  const tokenAt = new Map(rows.map(({ line, cells }) => [line, cells[at]]));

  const tokens = sentences.map((one) =>
    JSON.stringify(one.lines?.map((line) => tokenAt.get(line))),
  );
  const tags = sentences.map((one) => JSON.stringify(one.tags));
  const documents = columnOf(
    'document_number',
    sentences.map(({ cluster = '' }) => cluster),
  );
  const hasDocuments = documents.distinct > 1;
  return {
    name,
    size: sentences.length,
    columns: [
      ...(conll.width > 1 ? [columnOf('tokens', tokens)] : []),
      columnOf('ner_tags', tags),
      ...(hasDocuments ? [documents] : []),
    ],
    lines: sentences.map(({ line = 1 }) => line),
    header: conll.header !== null,
    ...(hasDocuments && { cluster: documents.name }),
    warnings: conll.width > 2 && !conll.header ? [LAST_COLUMN] : [],
  };
}
