import { type Output } from '@holdout/metrics';
import { z } from 'zod';
import {
  ANSWER_NAMES,
  EXTRACTION,
  outputTaskType,
  rawTextNames,
} from '../../readers/outputs/output-type.js';
import { CellError } from '../../readers/tables/cell-reader.js';
import { readTexts } from '../../readers/texts/read-texts.js';
import { aliasReader } from './read-aliases.js';

const NOT_TEXT = new CellError(
  'not-text',
  "This prediction is a list or an object. Write the model's text as one string. To submit several samples, give a file for each as a seed.",
  'file',
);

/** Each question has one or more accepted answers, and a prediction is a language model's text. */
export const shortAnswer = outputTaskType<string[]>({
  takes: 'short-answers',
  options: z.object(EXTRACTION),
  metricOptions: ['extract', 'match'],
  labelKind: 'other',
  isLabel: () => () => true,
  goldReader: aliasReader,
  spell: (_, aliases) => JSON.stringify(aliases.toSorted()),

  readFile: (request) =>
    readTexts<Output[]>(request, {
      names: rawTextNames(request.task),
      fallbackNames: ANSWER_NAMES,
      ofLine: (line) => [line],
      ofCell: (cell, nested) => (nested ? NOT_TEXT : [cell]),
    }),

  placeholder: (_, row) => String(row % 10),
});
