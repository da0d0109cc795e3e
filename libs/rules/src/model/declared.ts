export const BUDGETS = ['parameters', 'pretrainingTokens', 'steps', 'flops'] as const;
export type Budget = (typeof BUDGETS)[number];

/** What a team says of its own entry. Nothing checks it. */
export interface Declared extends Partial<Record<Budget, number>> {
  paperUrl?: string;
  codeUrl?: string;
  preprocessingOnTrainOnly?: boolean;
  testSetGuidedChoices?: boolean;
  /** The day or month of the latest training data, as YYYY-MM-DD or YYYY-MM. */
  trainingCutoff?: string;
}

/** New values for some keys. Null removes one. */
export type Patch<Values> = { [Key in keyof Values]?: Values[Key] | null };

export const patched = <Values extends object>(values: Values, patch: Patch<Values> = {}): Values =>
  Object.fromEntries(
    Object.entries({ ...values, ...patch }).filter(([, value]) => value !== null),
  ) as Values;
