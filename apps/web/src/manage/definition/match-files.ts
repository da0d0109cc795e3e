export interface Matching<File> {
  /** The matched files, by their path in the definition. */
  matched: Map<string, File>;
  /** The paths that cannot be settled, with the files that might be meant. */
  ambiguous: Map<string, File[]>;
  /** Files that stand for no path. */
  unused: File[];
}

const segments = (path: string): string[] =>
  path
    .normalize()
    .split('/')
    .filter((part) => part !== '.' && part !== '');

/** Rates two paths: equal ones are best, then the longest common ending, then the file name alone. */
function similarity(one: string, other: string): number {
  const [a, b] = [segments(one).reverse(), segments(other).reverse()];
  const shared = Math.min(a.length, b.length);
  if (a[0] !== b[0]) return 0;
  if (a.slice(0, shared).some((part, at) => part !== b[at])) return 0.5;
  return a.length === b.length ? Infinity : shared;
}

function bestMatches<Item>(items: Item[], rate: (item: Item) => number): Item[] {
  const best = items.reduce((most, item) => Math.max(most, rate(item)), 0);
  return best > 0 ? items.filter((item) => rate(item) === best) : [];
}

/** A file and a path are paired only if each is the other's one best match. */
export function matchFiles<File extends { path: string }>(
  paths: string[],
  files: File[],
): Matching<File> {
  const claims = files.map((file) => ({
    file,
    // A file chosen by itself has lost its folder. Were test.tsv taken for the download of that
    // name and not for hidden/test.tsv, corrected labels would be published.
    paths: file.path.includes('/')
      ? bestMatches(paths, (path) => similarity(path, file.path))
      : paths.filter((path) => similarity(path, file.path) > 0),
  }));
  const matched = new Map<string, File>();
  const ambiguous = new Map<string, File[]>();
  for (const path of paths) {
    const rivals = bestMatches(
      claims.filter((claim) => claim.paths.includes(path)),
      ({ file }) => similarity(path, file.path),
    );
    if (rivals.length === 1 && rivals[0].paths.length === 1) matched.set(path, rivals[0].file);
    else if (rivals.length > 0)
      ambiguous.set(
        path,
        rivals.map(({ file }) => file),
      );
  }
  const used = new Set([...matched.values(), ...[...ambiguous.values()].flat()]);
  return { matched, ambiguous, unused: files.filter((file) => !used.has(file)) };
}
