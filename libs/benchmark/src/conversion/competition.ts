import type { Field } from '@holdout/rules';

// A competition in the terms that Codabench, CodaLab and EvalAI share. Each has a reader that makes one.

export type Platform = 'codabench' | 'codalab' | 'evalai';

/** A path in the bundle, with the key of the configuration that names it. */
export interface NamedPath {
  path: string;
  key: string;
}

export interface Column {
  id: string;
  direction: 'higher' | 'lower';
}

export interface Columns {
  metrics: Column[];
  report: Column[];
}

export interface ForeignTask extends Columns {
  name: string;
  /** Where the configuration defines it. */
  key: string;
  gold?: NamedPath;
  program?: NamedPath;
  /** More keys for the definition's `program`. */
  settings: { image?: string; convention?: 'evalai'; phase?: string; split?: string };
  solution?: NamedPath;
  /** The key that says that participants send code. */
  takesCode?: string;
  isOnlyShown?: boolean;
}

export interface ForeignPhase {
  name: string;
  /** A short name, where the platform has one. */
  codename?: string;
  /** Markdown, or a page that holds it. */
  description?: string | NamedPath;
  opens?: string;
  closes?: string;
  quota: { perDay?: number; perMonth?: number; total?: number };
  /** The key that hides scores from participants. */
  hiddenBy?: string;
  final?: 'last' | 'best';
  tasks: ForeignTask[];
  publicData?: NamedPath;
  startingKit?: NamedPath;
}

export interface Competition {
  platform: Platform;
  title?: string;
  summary?: string;
  pages: { title: string; file: NamedPath }[];
  terms?: NamedPath;
  isDraft?: boolean;
  fields?: Field[];
  phases: ForeignPhase[];
  /** All reference data, even of tasks that no phase has. */
  references: NamedPath[];
}
