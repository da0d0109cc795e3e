import { pagePaths, type Definition } from '@holdout/benchmark';

export const FILE_USES = [
  'gold',
  'leave-out',
  'download',
  'page',
  'program',
  'sample',
  'train',
  'validation',
  'inputs',
] as const;
type FileUse = (typeof FILE_USES)[number];

/** Gives everything that a definition does with a path. */
export function usesIn(definition: Definition): (path: string) => FileUse[] {
  const tasks = definition.phases.flatMap((phase) => phase.tasks);
  const paths: Record<FileUse, (string | undefined)[]> = {
    gold: tasks.flatMap(({ gold }) => gold.paths),
    'leave-out': definition.phases.map(({ leaveOut }) => leaveOut),
    download: definition.downloads,
    page: pagePaths(definition),
    program: tasks.map(({ gold }) => gold.program?.path),
    sample: tasks.map(({ gold }) => gold.program?.sample),
    train: tasks.flatMap(({ audit }) => audit.train),
    validation: tasks.flatMap(({ audit }) => audit.validation),
    inputs: tasks.map(({ audit }) => audit.inputs),
  };
  return (path) => FILE_USES.filter((use) => paths[use].includes(path));
}
