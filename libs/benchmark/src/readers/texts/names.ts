import { PREDICTION_NAMES } from '../choose-column.js';

/** Names of a column of references. `text` is not one, since it usually holds a data set's input. */
export const REFERENCE_NAMES = [
  'reference',
  'references',
  'ref',
  'refs',
  'target',
  'targets',
  'gold',
  'label',
  'summary',
  'highlights',
  'translation',
];

/** Columns that hold the predictions if none has a name that all task types know. */
export const OUTPUT_NAMES = [
  'hypothesis',
  'hyp',
  'output',
  'generated',
  'generated_text',
  'generation',
  'translation_text',
  'summary_text',
  'translation',
  'summary',
  'text',
  'label',
];

export const TEXT_NAMES = [...PREDICTION_NAMES, ...OUTPUT_NAMES, ...REFERENCE_NAMES];
