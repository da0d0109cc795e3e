import type { Output } from '@holdout/metrics';
import type { PredictionRequest } from '../../model/index.js';
import { listIn } from '../../readers/columns.js';
import { ANSWER_NAMES, rawTextNames } from '../../readers/outputs/output-type.js';
import { CellError } from '../../readers/tables/cell-reader.js';
import { type Reading, readTexts } from '../../readers/texts/read-texts.js';
import { logLikelihood, withChoiceColumnsJoined } from './choice-columns.js';

const NOT_NUMBERS = new CellError(
  'not-a-number',
  'This row has several values, but not a number for each choice. Write a log-likelihood for each, or one letter or text.',
);

const FALLBACK_NAMES = [...ANSWER_NAMES, 'choice', 'letter', 'option', 'logprobs', 'scores'];

/** The list that a text spells, as JSON, Python or NumPy write it, if it has two or more numbers. */
function numbersIn(text: string): number[] | undefined {
  if (!/^\s*\[\s*['"]?[-+]?[\d.in]/i.test(text) || !text.trimEnd().endsWith(']')) return undefined;
  const items = listIn(text);
  const isList = items.every((item) => /^nan$/i.test(item) || !Number.isNaN(logLikelihood(item)));
  return isList && items.length > 1 ? items.map(logLikelihood) : undefined;
}

/** Reads a letter, an index, a text or a list of log-likelihoods for each row. */
export const readChoices = (request: PredictionRequest): Promise<Reading<Output[]>> =>
  readTexts<Output[]>(request, {
    names: [...rawTextNames(request.task), 'log_likelihoods'],
    fallbackNames: FALLBACK_NAMES,
    arrange: (table) => withChoiceColumnsJoined(table, request, FALLBACK_NAMES),
    ofLine(line) {
      const numbers = numbersIn(line);
      return [numbers?.some(Number.isNaN) ? line : (numbers ?? line)];
    },
    ofCell(cell, nested) {
      const numbers = numbersIn(cell);
      return (numbers ? numbers.some(Number.isNaN) : nested) ? NOT_NUMBERS : [numbers ?? cell];
    },
  });
