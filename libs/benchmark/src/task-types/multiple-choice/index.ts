import type { RightChoice } from '@holdout/metrics';
import * as z from 'zod';
import { EXTRACTION } from '../../readers/outputs/extraction.js';
import { outputTaskType } from '../../readers/outputs/output-type.js';
import { warnOfOutputs, wrongChoiceCounts } from './findings.js';
import { readChoices } from './read-choices.js';
import { choiceReader, isChoice, readChoiceGold } from './read-gold.js';

/** Each question has one right choice. A prediction names one, or gives each a log-likelihood. */
export const multipleChoice = outputTaskType<RightChoice>({
  takes: 'choices',
  options: z.object({
    ...EXTRACTION,
    firstIndex: z.literal([0, 1], { error: 'This must be 0 or 1.' }).optional(),
    choices: z
      .union([z.string(), z.array(z.string()).min(2)], {
        error: "This must name the gold's column that lists the choices, or a column for each.",
      })
      .optional(),
  }),
  metricOptions: ['extract', 'match', 'firstIndex'],
  // A letter means nothing beyond its own question, so the choices are no classes.
  labelKind: 'other',
  isLabel: () => isChoice,
  goldReader: choiceReader,
  readGold: readChoiceGold,
  spell: (_, { answer }) => (answer < 26 ? String.fromCharCode(65 + answer) : String(answer)),
  choicesOf: ({ lengths }) => ({ lengths }),

  readFile: readChoices,
  warnOfOutputs,
  ownFindings: wrongChoiceCounts,
  placeholder: (_, row) => 'AB'[row % 2],

  // Another row may have fewer choices than this one.
  fit: (outputs, { lengths }) =>
    lengths && outputs.some((output) => typeof output !== 'string')
      ? outputs.map((one) =>
          typeof one === 'string' ? one : lengths.map((_, at) => one[at] ?? -Infinity),
        )
      : outputs,
});
