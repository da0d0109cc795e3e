export interface LikelihoodData {
  gold: never;
  predictions: never;
}
