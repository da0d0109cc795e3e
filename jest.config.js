import { readFileSync } from 'node:fs';
import { availableParallelism, constants, getPriority, setPriority } from 'node:os';

// Run at the priority that scorers give themselves. At a higher one, tests would starve the scorers.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

const readJson = (name) => JSON.parse(readFileSync(new URL(name, import.meta.url), 'utf8'));

const workspaceLibraries = Object.fromEntries(
  Object.entries(readJson('tsconfig.base.json').compilerOptions.paths).map(([name, [entry]]) => [
    `^${name}$`,
    `<rootDir>/${entry}`,
  ]),
);

export default {
  roots: ['<rootDir>/apps', '<rootDir>/libs', '<rootDir>/e2e'],
  testMatch: ['**/*.spec.ts'],
  testEnvironment: '<rootDir>/testing/environment.js',
  testSequencer: '<rootDir>/testing/sequencer.js',
  // End-to-end tests often wait. Jest's default, one worker fewer than cores, leaves the cores idle.
  maxWorkers: Math.min(availableParallelism() + 2, 8),
  testTimeout: 120_000,
  extensionsToTreatAsEsm: ['.ts', '.as'],
  transform: {
    '\\.ts$': ['@swc/jest', { ...readJson('.swcrc'), swcrc: false }],
    '\\.as$': '<rootDir>/scripts/assembly.js',
  },
  moduleNameMapper: { ...workspaceLibraries, '^(\\.{1,2}/.*)\\.js$': '$1' },
};
