// Holdout beside its peers, on the same files and in turn: npm run bench [-- NAME...]
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Comparison, Figure } from './measure.js';
import { MISSING_PEERS, peerVersions } from './python.js';

interface Entry {
  needsPeers: boolean;
  load: () => Promise<{ compare: Comparison }>;
}

const COMPARISONS: Record<string, Entry> = {
  glue: { needsPeers: true, load: () => import('./glue.js') },
  translation: {
    needsPeers: true,
    load: async () => ({ compare: (await import('./in-process.js')).translation }),
  },
  rouge: {
    needsPeers: true,
    load: async () => ({ compare: (await import('./in-process.js')).rouge }),
  },
  entities: {
    needsPeers: true,
    load: async () => ({ compare: (await import('./in-process.js')).entities }),
  },
  'roc-auc': {
    needsPeers: true,
    load: async () => ({ compare: (await import('./in-process.js')).rocAuc }),
  },
  trec: { needsPeers: false, load: () => import('./trec.js') },
  scaling: { needsPeers: false, load: () => import('./scaling.js') },
  slices: { needsPeers: false, load: () => import('./slices.js') },
  wide: { needsPeers: false, load: () => import('./wide.js') },
  classes: { needsPeers: false, load: () => import('./classes.js') },
  audit: { needsPeers: false, load: () => import('./audit.js') },
  oversize: { needsPeers: false, load: () => import('./oversize.js') },
  upload: { needsPeers: true, load: () => import('./upload.js') },
  rerank: { needsPeers: false, load: () => import('./rerank.js') },
  'wide-rerank': { needsPeers: false, load: () => import('./wide-rerank.js') },
  board: { needsPeers: false, load: () => import('./board.js') },
  lists: { needsPeers: false, load: () => import('./lists.js') },
  growth: { needsPeers: false, load: () => import('./growth.js') },
};

const rounded = (value: number): string =>
  value.toLocaleString('en', { maximumSignificantDigits: 3 });

function judge({ ours, theirs, goal }: Figure): { ratio: number; wanted: string; isMet: boolean } {
  const ratio = 'faster' in goal ? theirs / ours : ours / theirs;
  if ('atMost' in goal) {
    return { ratio, wanted: `at most ${rounded(goal.atMost)}`, isMet: ratio <= goal.atMost };
  }
  const least = 'faster' in goal ? goal.faster : goal.atLeast;
  const wanted = `at least ${rounded(least)}${'faster' in goal ? ' times as fast' : ''}`;
  return { ratio, wanted, isMet: ratio >= least };
}

function print(figure: Figure): void {
  const { work, beside, ours, theirs, unit } = figure;
  const { ratio, wanted, isMet } = judge(figure);
  const [own, other] = [ours, theirs].map((value) => `${rounded(value)} ${unit}`);
  const cells = [work, own, beside, other, rounded(ratio), isMet ? wanted : `MISSED: ${wanted}`];
  console.log(`| ${cells.join(' | ')} |`);
  if (!isMet) process.exitCode = 1;
}

function stop(message: string, status: number): never {
  console.error(message);
  process.exit(status);
}

const known = Object.keys(COMPARISONS);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
if (!chosen.every((name) => known.includes(name))) stop(`Name any of ${known.join(', ')}.`, 2);

console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}`);
if (chosen.some((name) => COMPARISONS[name].needsPeers)) {
  const alone = known.filter((name) => !COMPARISONS[name].needsPeers).join(' ');
  console.log(
    peerVersions() ?? stop(`${MISSING_PEERS}\n\nWithout them: npm run bench -- ${alone}`, 1),
  );
}
console.log('\n| Work | Holdout | Beside | Its figure | Ratio | Goal |\n|---|---|---|---|---|---|');
for (const name of chosen) {
  const folder = mkdtempSync(join(tmpdir(), 'holdout-bench-'));
  try {
    const { compare } = await COMPARISONS[name].load();
    (await compare(folder)).forEach(print);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
