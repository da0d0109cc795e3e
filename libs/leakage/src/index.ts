export type * from './examples.js';
export * from './report.js';
