import { type Output } from '@holdout/metrics';
import * as z from 'zod';
import { LANGUAGE } from '../../readers/answer-language.js';
import { EXTRACTION } from '../../readers/outputs/extraction.js';
import { ANSWER_NAMES, outputTaskType, rawTextNames } from '../../readers/outputs/output-type.js';
import { CellError } from '../../readers/tables/cell-reader.js';
import { readTexts } from '../../readers/texts/read-texts.js';
import { aliasReader, readAliasGold } from './read-aliases.js';

const NOT_TEXT = new CellError(
  'not-text',
  "This prediction is a list or an object. Write the model's text as one string. To submit several samples, give a file for each as a seed.",
  'file',
);

/** Each question has one or more accepted answers, and a prediction is a language model's text. */
export const shortAnswer = outputTaskType<string[]>({
  takes: 'short-answers',
  options: z.object({ ...EXTRACTION, language: LANGUAGE }),
  metricOptions: ['extract', 'match', 'language'],
  labelKind: 'other',
  isLabel: () => () => true,
  goldReader: aliasReader,
  readGold: readAliasGold,
  spell: (_, aliases) => JSON.stringify(aliases.toSorted()),

  readFile: (request) =>
    readTexts<Output[]>(request, {
      names: rawTextNames(request.task),
      fallbackNames: ANSWER_NAMES,
      ofLine: (line) => [line],
      ofCell: (cell, nested) => (nested ? NOT_TEXT : [cell]),
    }),

  textsOf: (aliases) => aliases,
  placeholder: (_, row) => String(row % 10),
});
