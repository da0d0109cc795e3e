export { readQrels } from './qrels.js';
export type { QueryDocuments } from './queries.js';
export { readRun } from './run.js';
