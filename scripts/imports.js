// Fails on an import cycle between files or between sibling folders, and on an import against the
// order of libs/benchmark. Type imports count. To check some folders only: npm run imports -- FOLDER...
import { readdirSync } from 'node:fs';
import { cruise } from 'dependency-cruiser';

/** Each folder of libs/benchmark may import only those before it. */
const BENCHMARK_ORDER = [
  'model',
  'readers',
  'task-types',
  'definition',
  'test-set',
  'scoring',
  'conversion',
  'proposal',
  'tool-tasks',
];

const benchmarkFolders = (names) => `^libs/benchmark/src/(${names.join('|')})/`;

const forbidden = [
  { name: 'Cycle of files', from: {}, to: { circular: true } },
  ...BENCHMARK_ORDER.slice(0, -1).map((name, at) => ({
    name: `Against the order ${BENCHMARK_ORDER.join(' < ')}`,
    from: { path: benchmarkFolders([name]) },
    to: { path: benchmarkFolders(BENCHMARK_ORDER.slice(at + 1)) },
  })),
];

/** The two sibling folders that an import leaves and enters, if it passes between two. */
function siblingFolders(importer, imported) {
  const [from, to] = [importer, imported].map((file) => file.split('/').slice(0, -1));
  const depth = from.findIndex((name, at) => name !== to[at]);
  if (depth < 0 || depth >= to.length) return undefined;
  return [from, to].map((parts) => parts.slice(0, depth + 1).join('/'));
}

/**
 * dependency-cruiser's own rule for folders misses a cycle that leaves a folder through one
 * subfolder and returns through another. Here a folder stands for everything below it.
 */
function folderCycles(modules) {
  const edges = new Map();
  for (const { source, dependencies } of modules) {
    for (const { resolved } of dependencies) {
      const [from, to] = siblingFolders(source, resolved) ?? [];
      if (from) edges.set(from, (edges.get(from) ?? new Map()).set(to, `${source} → ${resolved}`));
    }
  }
  const cycles = [];
  const visited = new Set();
  function visit(path) {
    const folder = path.at(-1);
    if (visited.has(folder)) return;
    visited.add(folder);
    for (const next of edges.get(folder)?.keys() ?? []) {
      if (!path.includes(next)) {
        visit([...path, next]);
        continue;
      }
      const cycle = path.slice(path.indexOf(next));
      const imports = cycle.map((from, at) => edges.get(from).get(cycle[at + 1] ?? next));
      cycles.push([`Cycle of folders: ${cycle.join(', ')}`, ...imports]);
    }
  }
  for (const folder of edges.keys()) visit([folder]);
  return cycles;
}

const allSources = () =>
  ['apps', 'libs'].flatMap((parent) => readdirSync(parent).map((name) => `${parent}/${name}/src`));
const chosen = process.argv.slice(2);

const { output } = await cruise(chosen.length > 0 ? chosen : allSources(), {
  validate: true,
  ruleSet: { forbidden, options: { tsConfig: { fileName: 'tsconfig.base.json' } } },
  tsPreCompilationDeps: true,
  exclude: 'node_modules',
});
// An import that cannot be followed could hide a cycle.
const unresolved = output.modules.flatMap(({ source, dependencies }) =>
  dependencies
    .filter(({ couldNotResolve, module }) => couldNotResolve && /^(\.|@holdout\/)/.test(module))
    .map(({ module }) => ['Import not found', `${source} → ${module}`]),
);
const faults = [
  ...unresolved,
  ...output.summary.violations.map(({ rule, from, to, cycle = [{ name: to }] }) => [
    rule.name,
    [from, ...cycle.map(({ name }) => name)].join(' → '),
  ]),
  ...folderCycles(output.modules),
];
for (const lines of faults) console.error(lines.join('\n  '));
console.log(`Checked the imports of ${output.modules.length} files: ${faults.length} wrong.`);
if (faults.length > 0) process.exitCode = 1;
