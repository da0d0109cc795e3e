import { createHash } from 'node:crypto';
import {
  InputError,
  type Limits,
  type Problem,
  ProblemList,
  quoteSome,
  type Source,
  type Table,
} from '@holdout/formats';
import type { Manifest, TaskManifest } from '../../test-set/manifest.js';
import { type Columns, columnsNamed, withColumnName } from '../cells/columns.js';
import { findPredictionColumns, PREDICTION_NAMES } from '../rows/prediction-columns.js';
import type { CheckedPredictions } from '../task-type.js';
import { alignSentences, checkTokens } from './align.js';
import { TAG_NAMES } from './read-gold.js';
import { listIn, readSentences } from './read-sentences.js';

import { IGNORED, readTags, splitTag, strayTags, tagRecogniser } from './tags.js';

const PREDICTED_TAGS = [
  'predicted_tags',
  'pred_tags',
  'predicted_tag',
  'pred_tag',
  'predicted_labels',
  'pred_labels',
];

/** A model breaks its scheme now and then. This much means that it writes another. */
const MOST_STRAY = 0.25;

/** Each sentence's tags, in the order of the test set. */
export async function readSentencePredictions(
  task: TaskManifest,
  source: Source,
  manifest: Manifest,
  limits: Limits,
): Promise<CheckedPredictions<string[][]>> {
  const file = source.name;
  const problems = new ProblemList(file, limits);
  const throwProblems = (): void => {
    if (!problems.isEmpty) throw new InputError(problems.toArray());
  };
  const warnings: Problem[] = [];
  const tableColumns = (table: Table): { tags: number; id: number | undefined } => {
    const found = findPredictionColumns(withColumnName(table, 'prediction', PREDICTED_TAGS), task, {
      fallbackNames: TAG_NAMES,
      isValue: (cell) => cell !== '' && listIn(cell).every(splitTag),
    });
    // Lengths and tokens check a join by position.
    warnings.push(...found.warnings.filter(({ code }) => code !== 'joined-by-position'));
    return { tags: found.value, id: found.id };
  };
  const names = [...PREDICTION_NAMES, ...PREDICTED_TAGS, ...TAG_NAMES];
  const format = { limits, names, isTag: tagRecogniser(task), conllColumn, tableColumns };
  const sentences = await readSentences(source, format, problems);
  throwProblems();

  const places = alignSentences(sentences, task, manifest, problems);
  const tags = readTags(sentences, task, problems, 'predictions');
  throwProblems();
  warnings.push(...checkTokens(sentences, places, task, problems));
  throwProblems();

  const { share, scheme } = strayTags(tags, task);
  if (share > MOST_STRAY) {
    const message =
      `${Math.round(100 * share)}% of the tagged tokens form no entity in strict ${scheme}, and so ` +
      'count as O. Check that the tags are in that scheme.';
    warnings.push({ code: 'stray-tags', file, message });
  }
  const predictions = Array.from({ length: task.size }, (): string[] => []);
  // Where the gold is -100 is hidden, so a -100 in the wrong place can only predict nothing.
  places.forEach((place, at) => {
    predictions[place] = tags[at].map((tag) => (tag === IGNORED ? 'O' : tag));
  });
  const fingerprint = createHash('sha256').update(JSON.stringify(predictions)).digest('hex');
  return { predictions, fingerprint, warnings };
}

/** By its name; or else the last, as conlleval has it, not counting confidences. */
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
