/** Entries may share a name. Where a sentence, a legend or a table names several, each must differ. */

/** Names that occur more than once get a remark, if it tells any of them apart. */
export function toldApart(names: string[], remark: (at: number) => string): string[] {
  const remarks = new Map<string, Set<string>>();
  names.forEach((name, at) =>
    remarks.set(name, (remarks.get(name) ?? new Set<string>()).add(remark(at))),
  );
  return names.map((name, at) =>
    remarks.get(name)?.size === 1 ? name : `${name} (${remark(at)})`,
  );
}

interface Named {
  submissionId: string;
  name: string;
  team: { name: string };
}

/** By the team, or else by the start of the id, which the entry's address has too. */
export function entryNames(entries: Named[]): string[] {
  const names = entries.map(({ name }) => name);
  const byTeam = toldApart(names, (at) => entries[at].team.name);
  return toldApart(byTeam, (at) => entries[at].submissionId.slice(0, 8));
}

export interface Side {
  name: string;
  team?: string;
  late?: boolean;
  trainedAfterInputs?: boolean;
}

type Pair = Record<'a' | 'b', Side>;

/** By the team, or else as A and B. `cut` shortens a name before it gets its remark. */
export function sideNames({ a, b }: Pair, cut = (name: string): string => name): string[] {
  const byTeam = toldApart([cut(a.name), cut(b.name)], (at) => cut([a, b][at].team ?? ''));
  return toldApart(byTeam, (at) => 'AB'[at]);
}

/** What a reader must know of either entry before trusting the verdict. `names` are quoted. */
export const describeSides = ({ a, b }: Pair, names: string[]): string[] =>
  [a, b].flatMap(({ late, trainedAfterInputs }, at) => [
    ...(late
      ? [
          `${names[at]} is late: it was sent after the final ranking was revealed, and is not part of it.`,
        ]
      : []),
    ...(trainedAfterInputs
      ? [
          `${names[at]} has a later cut-off: it declares training data from after the test inputs were published.`,
        ]
      : []),
  ]);
