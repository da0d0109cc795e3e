export type { Bundle } from './bundle.js';
export { bundleNames, fileSource, openPaths } from './disk.js';
export { gunzipped } from './gzip.js';
export { withoutArchiveExtension } from './names.js';
export { openUploads } from './open.js';
