export * from './audit.js';
export * from './credentials.js';
export * from './links.js';
export * from './secrets.js';
