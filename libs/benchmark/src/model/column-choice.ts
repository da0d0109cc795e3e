import type { ColumnName } from '@holdout/formats';

/**
 * The submitter's word on which column holds the predictions. One column stands for every file
 * that has it. An object gives a column by the name of a task.
 */
export type ColumnChoice = ColumnName | Record<string, ColumnName>;

export interface ReadingOptions {
  column?: ColumnChoice;
}

/** The submitter's choice for one file. */
export interface ChosenColumn {
  name: ColumnName;
  /** It was given for a whole suite, so a file that lacks it is read as usual. */
  isOptional: boolean;
}
