import { type Bundle, withoutArchiveExtension } from '@holdout/formats';
import type { SubmittedFile } from '../../model/index.js';
import type { Discovery } from './discovery.js';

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

/** Removes the files that discovery ignored. The remaining bundles give the same runs. */
export function withoutIgnored(bundles: Bundle[], discovery: Pick<Discovery, 'ignored'>): Bundle[] {
  const ignored = new Set(discovery.ignored);
  const kept = submittedFiles(bundles).filter(({ name }) => !ignored.has(name));
  const sources = new Set(kept.map(({ member }) => member));
  return bundles.map(({ name, members }) => ({
    name,
    members: members.filter((member) => sources.has(member)),
  }));
}
