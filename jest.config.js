import { readFileSync } from 'node:fs';
import { constants, getPriority, setPriority } from 'node:os';

// Scorers lower their priority to this. At a higher one, the other tests would starve them.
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
  testTimeout: 120_000,
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', { ...readJson('.swcrc'), swcrc: false }] },
  moduleNameMapper: { ...workspaceLibraries, '^(\\.{1,2}/.*)\\.js$': '$1' },
};
