export * from './limits.js';
export * from './problem.js';
export * from './source.js';
