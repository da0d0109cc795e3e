import { execFileSync, spawnSync } from 'node:child_process';

const PYTHON = process.env.HOLDOUT_BENCH_PYTHON ?? 'python3';
const PACKAGES = ['scikit-learn', 'scipy', 'pandas', 'sacrebleu', 'rouge-score', 'seqeval'];

export const MISSING_PEERS = `The peers are missing. Only this command needs them:

  micromamba create -p ~/peers -c conda-forge ${PACKAGES.join(' ')}
  HOLDOUT_BENCH_PYTHON=~/peers/bin/python npm run bench`;

/** Each peer with its version, or nothing if one is not installed. */
export function peerVersions(): string | undefined {
  const script =
    'import sys, importlib.metadata as m; print(*(f"{p} {m.version(p)}" for p in sys.argv[1:]), sep=", ")';
  const { status, stdout } = spawnSync(PYTHON, ['-c', script, ...PACKAGES], { encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

/** Runs a script of `peers/`, and returns the JSON that it prints. */
export function runPeer(script: string, ...args: string[]): unknown {
  const path = `bench/speed/peers/${script}`;
  return JSON.parse(
    execFileSync(PYTHON, [path, ...args], { encoding: 'utf8', maxBuffer: 2 ** 26 }),
  );
}
