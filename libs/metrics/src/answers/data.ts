export interface AnswerData {
  gold: never;
  predictions: never;
}
