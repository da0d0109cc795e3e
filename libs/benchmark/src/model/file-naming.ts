import type { Problem, Source } from '@holdout/formats';

/** One file of a submission, with its path taken apart. */
export interface SubmittedFile {
  member: Source;
  /** The name that messages use. With several bundles, it starts with the bundle's name. */
  name: string;
  /** The folders from the bundle's name down, without archive extensions. */
  folders: string[];
  /** The file's own name, without `.gz`. */
  base: string;
  /** `base` without its extension. */
  stem: string;
  /** In lower case; empty if there is none. */
  extension: string;
  /** The innermost archive that holds the file, or else the path that the researcher gave. */
  container: string;
  /** Numbers the bundles that share a name, from 1. Uploads lose their folders, so names can repeat. */
  copy: number;
  /** The researcher gave this file's own path, not that of a folder or archive. */
  named: boolean;
  /** The file is the only one in its bundle. */
  alone: boolean;
}

/** How discovery recognises a task type's prediction files among a submission's files. */
export interface FileNaming {
  /** Matches the type's own extensions, in lower case. The usual ones of tables are always taken. */
  extensions?: RegExp;
  /** Matches file names that only this type uses, so that they need not hold a task's name. */
  usualNames?: RegExp;
  /** Whether a tool gave the file its name, which then shows predictions even in a folder such as `logs`. */
  isOwnFile?(file: SubmittedFile): boolean;
  /** A run is a folder of any files, under their own names. The other keys then have no effect. */
  takesFolder?: true;
  /** Whether a file holds no predictions itself, but goes with some that do. */
  isCompanion?(file: SubmittedFile): boolean;
  /** Says which of the type's files belong to one run. */
  group?(predictions: SubmittedFile[], companions: SubmittedFile[]): FileGroups;
}

export interface FileGroups {
  /** The companions of each file of predictions. */
  attached: Map<SubmittedFile, SubmittedFile[]>;
  /** For a file of predictions, the one that the same run wrote for another split. */
  otherSplits: Map<SubmittedFile, SubmittedFile>;
  problems: Problem[];
}
