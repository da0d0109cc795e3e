export { discoverRuns } from './discover-runs.js';
export type { Discovery, RunFile, TaskFiles } from './discovery.js';
export { withoutIgnored } from './submitted-files.js';
