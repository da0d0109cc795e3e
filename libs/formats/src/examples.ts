/** One row of a split. */
export interface Example {
  /** For a test row, its id in the manifest. Otherwise the file's own, or the position from 0. */
  id: string;
  /** Its text, a string for each of the task's `fieldNames`. */
  fields: string[];
  /** The label, spelt alike in every split. It is absent if the row has none, or is not scored. */
  label?: string;
  /** The cell of the `time` column, as written. */
  time?: string;
}

/** A split that is read as it is needed, and may be read again. */
export interface Split {
  /** The file's name, for messages. */
  file: string;
  forEach(visit: (example: Example) => void): Promise<void>;
}

/** What an audit needs of one task. */
export interface TaskExamples {
  name: string;
  /** Empty if the task has no text, and then only the set itself is audited. */
  fieldNames: string[];
  /** The two fields may be swapped without changing the label. */
  symmetric: boolean;
  /** The text is the hidden gold itself, as references are. */
  textIsGold: boolean;
  /** `class` and `number` are compared and counted. `other` is only compared, and `none` is neither. */
  labelKind: 'class' | 'number' | 'other' | 'none';
  /** The ids of the metrics that make the task's score. */
  metrics: string[];
  /** How to read a date such as 03/04/2021. */
  dateOrder?: 'day-first' | 'month-first';
  /** The test examples in the manifest's order, without those that the version leaves out. */
  test: Example[];
  train?: Split;
  validation?: Split;
}
