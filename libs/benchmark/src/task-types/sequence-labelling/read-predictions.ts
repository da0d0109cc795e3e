import { type ColumnName, type Problem, ProblemList, type Table } from '@holdout/formats';
import type { CheckedRun, PredictionRequest } from '../../model/index.js';
import { PREDICTION_NAMES } from '../../readers/choose-column.js';
import { columnName } from '../../readers/column-doubts.js';
import { type Columns, listIn } from '../../readers/columns.js';
import { fingerprintOf } from '../../readers/fingerprint.js';
import { throwProblems } from '../../readers/refuse.js';
import { findPredictionColumns } from '../../readers/tables/prediction-columns.js';
import { alignSentences, checkTokens } from './align.js';
import { readSentences } from './read-sentences.js';
import { chooseTagColumn, TAG_COLUMN } from './tag-column.js';
import { IGNORED, readTags, strayTags, tagRecogniser } from './tags.js';

/** Above this share of stray tags, the model probably writes another scheme. A few are normal. */
const MOST_STRAY = 0.25;

/** Each sentence's tags, in the order of the test set. */
export async function readSentenceRun(request: PredictionRequest): Promise<CheckedRun<string[][]>> {
  const { task, source, limits } = request;
  const file = source.name;
  const problems = new ProblemList(file, limits);
  const warnings: Problem[] = [];
  const isTag = tagRecogniser(task);
  let column: ColumnName | undefined;
  const conllColumn = (columns: Columns, firstRows: () => string[][]): number => {
    const found = chooseTagColumn(columns, firstRows(), request);
    warnings.push(...found.warnings);
    column = columnName(columns, found.value);
    return found.value;
  };
  const tableColumns = (table: Table): { tags: number; id: number | undefined } => {
    const found = findPredictionColumns(table, request, {
      ...TAG_COLUMN,
      isValue: (cell) => /[\p{L}[ ]/u.test(cell) && listIn(cell).every(isTag),
    });
    // A join by position needs no warning here, since lengths and tokens are checked.
    warnings.push(...found.warnings.filter(({ code }) => code !== 'joined-by-position'));
    column = found.column;
    return { tags: found.value, id: found.id };
  };
  const names = [...PREDICTION_NAMES, ...TAG_COLUMN.names, ...TAG_COLUMN.fallbackNames];
  const format = { limits, names, isTag, conllColumn, tableColumns };
  const sentences = await readSentences(source, format, problems);
  throwProblems(problems);

  const places = alignSentences(sentences, request, problems);
  const tags = readTags(sentences, task, problems, 'predictions');
  throwProblems(problems);
  warnings.push(...checkTokens(sentences, places, task, problems));
  throwProblems(problems);

  const { share, scheme } = strayTags(tags, task);
  if (share > MOST_STRAY) {
    const message =
      `${Math.round(100 * share)}% of the tagged tokens form no entity in strict ${scheme}, and so ` +
      'count as O. Check that the tags are in that scheme.';
    warnings.push({ code: 'stray-tags', file, message });
  }
  const predictions = Array.from({ length: task.size }, (): string[] => []);
  // Which gold tags are -100 is secret, so a misplaced -100 cannot be refused. Read it as O.
  places.forEach((place, at) => {
    predictions[place] = tags[at].map((tag) => (tag === IGNORED ? 'O' : tag));
  });
  return {
    predictions,
    fingerprint: fingerprintOf([JSON.stringify(predictions)]),
    column,
    warnings,
  };
}
