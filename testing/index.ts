export * from './glue.js';
export * from './latex.js';
export * from './reference-data.js';
export * from './sandbox.js';
