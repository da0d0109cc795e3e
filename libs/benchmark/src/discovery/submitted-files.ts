import { type Bundle, type Source, withoutArchiveExtension } from '@holdout/formats';
import type { Discovery } from './discovery.js';

/** A member of a bundle, with all that its path says. */
export interface SubmittedFile {
  member: Source;
  /** For messages. Among several bundles, it starts with the bundle's name. */
  name: string;
  /** From the bundle's name down, without archive extensions. */
  folders: string[];
  /** The file's own name, without `.gz`. */
  base: string;
  /** `base` without its extension. */
  stem: string;
  /** In lower case; empty if there is none. */
  extension: string;
  /** The innermost archive that holds the file, or else the path that the researcher gave. */
  container: string;
  /** Counts bundles of one name from 1: uploads lose their folders. */
  copy: number;
  /** The researcher named this very file. */
  named: boolean;
  /** Its bundle holds nothing else. */
  alone: boolean;
}

export const naturalOrder = new Intl.Collator('en', { numeric: true }).compare;

export function submittedFiles(bundles: Bundle[]): SubmittedFile[] {
  return bundles.flatMap((bundle, position) => {
    const copy = bundles.slice(0, position + 1).filter(({ name }) => name === bundle.name).length;
    const label = numbered(bundle.name, copy);
    return bundle.members.map((member) => {
      const alone = bundle.members.length === 1;
      const named = alone && member.name === bundle.name;
      const outer = named ? [] : bundle.name.split('/');
      const parts = [...outer, ...member.name.split('/')];
      const folders = parts.slice(0, -1).map(withoutArchiveExtension);
      const base = parts[parts.length - 1].replace(/\.gz$/i, '');
      // The `seed1` of `CoLA.seed1` is no extension.
      const extension = /\.(?!(?:seed|run)\d)([a-z][a-z\d]*)$/i.exec(base)?.[1].toLowerCase() ?? '';
      const archives = folders.findLastIndex((folder, depth) => folder !== parts[depth]) + 1;
      const container = folders.slice(0, Math.max(outer.length, archives)).join('/');
      return {
        member,
        name: named ? label : bundles.length > 1 ? `${label}/${member.name}` : member.name,
        folders,
        base,
        stem: extension ? base.slice(0, -extension.length - 1) : base,
        extension,
        container: named ? bundle.name : container,
        copy,
        named,
        alone,
      };
    });
  });
}

export const numbered = (name: string, copy: number): string =>
  copy > 1 ? `${name} (${copy})` : name;

/** The bundles without the files that their discovery ignored. They give the same runs. */
export function withoutIgnored(bundles: Bundle[], discovery: Discovery): Bundle[] {
  const ignored = new Set(discovery.ignored);
  const kept = submittedFiles(bundles).filter(({ name }) => !ignored.has(name));
  const sources = new Set(kept.map(({ member }) => member));
  return bundles.map(({ name, members }) => ({
    name,
    members: members.filter((member) => sources.has(member)),
  }));
}
