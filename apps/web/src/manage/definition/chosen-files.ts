/** Which of an organiser's files stands for which path of the definition. */
import type { Schemas } from '@holdout/client';
import type { Picked } from '../../ui/file-drop.js';
import { matchGiven, type Given } from './folders.js';

export type Needed = Schemas['DefinitionCheck']['files'][number];

export interface Chosen {
  /** Files that were given for one path each. They win over the dropped ones. */
  own: ReadonlyMap<string, Given>;
  dropped: Picked[];
  /** What earlier drops supplied. It stays until a later one has a file for that path. */
  earlier: ReadonlyMap<string, Given>;
}

export const NOTHING_CHOSEN: Chosen = { own: new Map(), dropped: [], earlier: new Map() };

export interface Plan {
  rows: (Needed & { mayBeFolder: boolean; picked?: Given; rivals?: Given[] })[];
  unused: Given[];
}

export function planOf(needed: Needed[], { own, dropped, earlier }: Chosen): Plan {
  const hasProgram = needed.some(({ role }) => role === 'program');
  const files = needed.map((file) => ({
    ...file,
    mayBeFolder: file.role === 'program' || (file.uses.includes('gold') && hasProgram),
  }));
  const { matched, ambiguous, unused } = matchGiven(
    files.map(({ path }) => path),
    files.filter(({ mayBeFolder }) => mayBeFolder).map(({ path }) => path),
    dropped,
  );
  const rows = files.map((file) => {
    const { path } = file;
    if (own.has(path)) return { ...file, picked: own.get(path) };
    if (ambiguous.has(path)) return { ...file, rivals: ambiguous.get(path) };
    return { ...file, picked: matched.get(path) ?? earlier.get(path) };
  });
  const overruled = [...matched].filter(([path]) => own.has(path));
  const unneeded = [...earlier, ...own].filter(
    ([path]) => !needed.some((one) => one.path === path),
  );
  return { rows, unused: [...unused, ...[...overruled, ...unneeded].map(([, given]) => given)] };
}

/** Adds a drop to what is chosen. */
export function withDropped(plan: Plan, chosen: Chosen, dropped: Picked[]): Chosen {
  const earlier = new Map(chosen.earlier);
  for (const { path, picked } of plan.rows) {
    if (picked && !chosen.own.has(path)) earlier.set(path, picked);
  }
  return { own: chosen.own, dropped, earlier };
}

/** The paths that a push cannot do without, and that have no file or several. */
export const unsettled = ({ rows }: Plan): string[] =>
  rows
    .filter(
      ({ picked, rivals, held, bundled, role }) =>
        !picked && (rivals ?? (!held && !bundled && role !== 'audit')),
    )
    .map(({ path }) => path);
