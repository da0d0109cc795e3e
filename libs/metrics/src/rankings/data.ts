export interface RankingData {
  gold: never;
  predictions: never;
}
