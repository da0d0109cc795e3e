export type * from './data.js';
export { findEntities } from './find-entities.js';
export { scoreEntityTypes } from './metrics.js';
export { tagPrefixes } from './schemes.js';
