export interface TextData {
  gold: never;
  predictions: never;
}
