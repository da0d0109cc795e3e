export type { CorpusFile, CorpusSummary, Passage } from './corpus.js';
export * from './list-corpus.js';
export * from './read-corpus.js';
