import { spawnSync } from 'node:child_process';

// This asks bubblewrap itself, so that a fault in our own sandbox cannot skip its tests.
const bubblewrapWorks = () =>
  spawnSync('bwrap', [
    '--unshare-all',
    '--disable-userns',
    '--unshare-user',
    '--ro-bind',
    '/',
    '/',
    '/usr/bin/python3',
    '-V',
  ]).status === 0;

/** Whether tests that need the sandbox run. In CI they always do, and so fail without it. */
export const hasSandbox = Boolean(process.env.CI) || bubblewrapWorks();

export const describeWithSandbox = hasSandbox ? describe : describe.skip;
export const itWithSandbox = hasSandbox ? it : it.skip;
