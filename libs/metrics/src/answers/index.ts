export { bestThreshold, type BestThreshold } from './best-threshold.js';
export type * from './data.js';
export { normaliseAnswer } from './normalise.js';
