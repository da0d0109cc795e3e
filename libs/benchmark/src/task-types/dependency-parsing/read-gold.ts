import { columnKey, type ConlluSentence, ProblemList } from '@holdout/formats';
import type { GoldRequest, ImportedGold } from '../../model/index.js';
import { cleanGoldClusters } from '../../readers/clusters.js';
import { refuse, throwProblems } from '../../readers/refuse.js';
import {
  checksumOf,
  isUnfilled,
  openTreebank,
  type ParseInputs,
  type Parses,
  readParses,
  scoredColumns,
} from './treebank.js';

/** Sentences keep the file's order, since a parser's output has no ids that can be trusted. */
export async function readTreebankGold(request: GoldRequest): Promise<ImportedGold<Parses>> {
  const { task, source, limits } = request;
  const file = { file: source.name };
  const problems = new ProblemList(source.name, limits);
  const sentences = await openTreebank(source, limits, problems);
  const blank = scoredColumns(task).find((column) => isUnfilled(sentences, column));
  if (blank) {
    const message = `Every word has _ as its ${blank.toUpperCase()}, as in a blind test file. Use the annotated file, or remove the metrics that need that column.`;
    refuse(file, 'hidden-labels', message);
  }
  const gold = readParses(sentences, task, problems);

  const { columns, slices: sliceColumns = [] } = task.gold;
  const cells = columns.cluster === undefined ? undefined : commentOf(sentences, columns.cluster);
  if (cells?.every((cell) => cell === undefined)) {
    const message =
      'No sentence has the comment that `columns.cluster` gives, as in `# key = value`.';
    refuse(file, 'missing-column', message);
  }
  const rows = cells?.map((cluster, row) => ({ cluster, line: sentences[row].line }));
  const clusters = rows && cleanGoldClusters(rows, 'Sentence', problems);
  throwProblems(problems);

  const byColumn = sliceColumns.map(({ column }) => commentOf(sentences, column));
  const inputs: ParseInputs = {
    lengths: gold.map(({ length }) => length),
    checksums: sentences.map(checksumOf),
  };
  const slices = sentences.map((_, row) => byColumn.map((values) => values[row]));
  return { size: gold.length, ids: null, inputs, gold, clusters, slices, warnings: [] };
}

/** Each sentence's value of a comment. That of `newdoc` or `newpar` holds until the next, and may be left out. */
function commentOf(sentences: ConlluSentence[], name: string | number): (string | undefined)[] {
  const keyOf = (key: string): string => columnKey(key).replace(/^(newdoc|newpar)id$/, '$1');
  const wanted = keyOf(String(name));
  const values = sentences.map(
    ({ comments }) => comments.find(([key]) => keyOf(key) === wanted)?.[1],
  );
  if (!['newdoc', 'newpar'].includes(wanted)) return values;
  let current: string | undefined;
  return values.map(
    (value, row) => (current = value === '' ? `sentence ${row + 1}` : (value ?? current)),
  );
}
