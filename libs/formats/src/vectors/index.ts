export { readVectors } from './read-vectors.js';
export type { WordVectors } from './vectors.js';
