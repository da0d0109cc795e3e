import { PREDICTION_NAMES } from '../rows/prediction-columns.js';

/** Columns that hold the references. Of the rest, a data set's `text` is usually the input. */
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
