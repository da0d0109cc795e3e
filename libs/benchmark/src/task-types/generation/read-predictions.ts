import type { CheckedRun, PredictionRequest } from '../../model/index.js';
import { fingerprintOf } from '../../readers/fingerprint.js';
import { checkMarkup } from '../../readers/markup/find-markup.js';
import { CellError } from '../../readers/tables/cell-reader.js';
import type { Joined } from '../../readers/tables/join.js';
import { OUTPUT_NAMES } from '../../readers/texts/names.js';
import { cleanSegment } from '../../readers/texts/open-texts.js';
import { readTexts } from '../../readers/texts/read-texts.js';
import { refuseLongSegments } from './long-segments.js';
import { transcriptsAsTable } from './transcripts.js';
import { warnOfSegments } from './warnings.js';

export type TextRun = Joined<string[]>;

const NOT_TEXT = new CellError(
  'not-text',
  'This prediction is a list or an object. Write it as one string, with a line feed between sentences.',
  'file',
);

export async function readTextRun(request: PredictionRequest): Promise<CheckedRun<TextRun>> {
  const { task, source, limits } = request;
  const { column, warnings, ...predictions } = await readTexts<string>(request, {
    fallbackNames: OUTPUT_NAMES,
    ofLine: cleanSegment,
    asTable: (file) => transcriptsAsTable(file, task, 'prediction', limits),
    ofCell: (cell, nested) => (nested ? NOT_TEXT : cleanSegment(cell)),
  });

  const { values } = predictions;
  refuseLongSegments(task, source.name, values);
  const fingerprint = fingerprintOf(values.map((text) => `${text.length} ${text}`));
  const { doubts, ...markup } = checkMarkup(task, source.name, values);
  warnings.push(...warnOfSegments(task, 'prediction', source.name, values), ...markup.warnings);
  return { predictions, fingerprint, column, doubts, warnings };
}
