export { DiskFullError } from './disk-room.js';
export * from './embedded-database.js';
export { FolderInUseError } from './folder-lock.js';
