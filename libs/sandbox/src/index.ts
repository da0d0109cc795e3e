export { sweepSandbox } from './private-folders.js';
export * from './probe.js';
export * from './run.js';
export * from './sandboxed.js';
export {
  DEFAULT_SANDBOX,
  parseEnvironments,
  type SandboxLimits,
  type SandboxSettings,
} from './settings.js';
export * from './unsandboxed.js';
