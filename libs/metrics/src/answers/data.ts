/** One row is one question. */
export interface AnswerData {
  /** Each question's accepted answers. An unanswerable question has none. */
  gold: ArrayLike<readonly string[]>;
  /** `''` says that there is no answer. `null` is an answer that a no-answer threshold withheld. */
  predictions: ArrayLike<string | null>;
}
