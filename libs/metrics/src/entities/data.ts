export interface EntityData {
  gold: never;
  predictions: never;
}
