import { InputError, type Problem, ProblemList, quoteSome, type Table } from '@holdout/formats';
import type { CheckedRun, PredictionRequest } from '../../model/index.js';
import { type Columns, columnsNamed, listIn } from '../../readers/columns.js';
import { fingerprintOf } from '../../readers/fingerprint.js';
import { throwProblems } from '../../readers/refuse.js';
import {
  findPredictionColumns,
  PREDICTION_NAMES,
} from '../../readers/tables/prediction-columns.js';
import { alignSentences, checkTokens } from './align.js';
import { TAG_NAMES } from './read-gold.js';
import { readSentences } from './read-sentences.js';
import { IGNORED, readTags, splitTag, strayTags, tagRecogniser } from './tags.js';

const PREDICTED_TAGS = [
  'predicted_tags',
  'pred_tags',
  'predicted_tag',
  'pred_tag',
  'predicted_labels',
  'pred_labels',
];

/** Above this share of stray tags, the model probably writes another scheme. A few are normal. */
const MOST_STRAY = 0.25;

/** Each sentence's tags, in the order of the test set. */
export async function readSentenceRun(request: PredictionRequest): Promise<CheckedRun<string[][]>> {
  const { task, source, limits } = request;
  const file = source.name;
  const problems = new ProblemList(file, limits);
  const warnings: Problem[] = [];
  const tableColumns = (table: Table): { tags: number; id: number | undefined } => {
    const found = findPredictionColumns(table, request, {
      names: PREDICTED_TAGS,
      fallbackNames: TAG_NAMES,
      isValue: (cell) => cell !== '' && listIn(cell).every(splitTag),
    });
    // A join by position needs no warning here, since lengths and tokens are checked.
    warnings.push(...found.warnings.filter(({ code }) => code !== 'joined-by-position'));
    return { tags: found.value, id: found.id };
  };
  const names = [...PREDICTION_NAMES, ...PREDICTED_TAGS, ...TAG_NAMES];
  const format = { limits, names, isTag: tagRecogniser(task), conllColumn, tableColumns };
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
  return { predictions, fingerprint: fingerprintOf([JSON.stringify(predictions)]), warnings };
}

/** Finds the column of tags by name. Otherwise it is the last that is no confidence, as in conlleval. */
function conllColumn(columns: Columns, firstRow: string[]): number {
  const named = columnsNamed(columns, [...PREDICTION_NAMES, ...PREDICTED_TAGS]);
  const found = named.length > 0 ? named : columnsNamed(columns, TAG_NAMES);
  if (found.length === 0) {
    return Math.max(
      0,
      firstRow.findLastIndex((cell) => !/^-?\d*[.,]\d+(e-?\d+)?$/.test(cell)),
    );
  }
  // A column named only as tags may be a copy of the gold, if more tags follow it.
  const mayBeGold = named.length === 0 && firstRow.slice(found[0] + 1).some(splitTag);
  if (found.length === 1 && !mayBeGold) return found[0];
  const message = `It is unclear which of ${quoteSome(columns.header ?? [], 8)} holds the predictions. Name one \`prediction\`.`;
  throw new InputError({ code: 'ambiguous-column', file: columns.file, message });
}
