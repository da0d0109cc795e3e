/** A row is a group of examples, such as the answers to one question. It lists each one's class. */
export interface GroupData {
  gold: readonly (readonly number[])[];
  predictions: readonly (readonly number[])[];
}
