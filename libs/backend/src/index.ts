export * from './accounts/index.js';
export * from './backend.js';
export * from './blobs/index.js';
export * from './config.js';
export { createDataSource } from './database/data-source.js';
export * from './entities/index.js';
export * from './job-queue.js';
export * from './log.js';
export * from './start-error.js';
