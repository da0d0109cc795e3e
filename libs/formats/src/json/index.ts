export { jsonKind, type JsonKind } from './json-kind.js';
export { isJsonObject, readJson, readJsonDocument, readJsonLines } from './read-json.js';
export type { JsonDocument, JsonLine } from './read-json.js';
