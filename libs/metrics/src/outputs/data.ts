/**
 * What a language model wrote for each row. A row has one output, or several if the model was asked
 * repeatedly, and then it scores their mean.
 */
export interface ShortAnswerData {
  /** Each question's accepted answers. */
  gold: ArrayLike<readonly string[]>;
  predictions: ArrayLike<readonly string[]>;
}

export interface RightChoice {
  /** The right choice, from 0. */
  answer: number;
  /** The length of each choice in code points, where the choices are known. */
  lengths?: readonly number[];
}

/** A text, or a log-likelihood for each choice. */
export type Output = string | readonly number[];

export interface ChoiceData {
  gold: ArrayLike<RightChoice>;
  predictions: ArrayLike<readonly Output[]>;
}
