export { discoverRuns } from './discover-runs.js';
export type { Discovery, RunFile, RunSources, TaskFiles } from './discovery.js';
export { withoutIgnored } from './submitted-files.js';
