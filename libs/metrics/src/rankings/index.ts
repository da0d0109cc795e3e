export type * from './data.js';
export { rankDocuments } from './rank-documents.js';
