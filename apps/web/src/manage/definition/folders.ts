/** A program, its sample and its gold may be folders. A push sends each as one zip. */
import { downloadZip } from 'client-zip';
import type { Picked } from '../../ui/file-drop.js';
import { matchFiles, type Matching } from './match-files.js';

export interface Folder {
  path: string;
  /** Their paths are relative to the folder. */
  files: Picked[];
}

/** What an organiser gives for one path of the definition. */
export type Given = Picked | Folder;

/** Every folder that these files lie in, at any depth. An outer one comes before those in it. */
export function foldersOf(files: Picked[]): Folder[] {
  const folders = new Map<string, Folder>();
  for (const { path: whole, file } of files) {
    const parts = whole.split('/');
    for (let depth = 1; depth < parts.length; depth++) {
      const path = parts.slice(0, depth).join('/');
      const folder = folders.get(path) ?? { path, files: [] };
      folders.set(path, folder);
      folder.files.push({ path: parts.slice(depth).join('/'), file });
    }
  }
  return [...folders.values()];
}

/**
 * Matches `folderPaths` with folders, and then the other paths with the files that are left.
 * A file in a matched folder stands for no path outside it: a download of the same name would
 * otherwise publish the labels.
 */
export function matchGiven(
  paths: string[],
  folderPaths: string[],
  files: Picked[],
): Matching<Given> {
  const folders = matchFiles(folderPaths, foldersOf(files));
  const matched = new Map<string, Given>(folders.matched);
  for (const [folderPath, folder] of folders.matched) {
    for (const { path, file } of folder.files) {
      const inner = `${folderPath.replace(/\/$/, '')}/${path}`;
      if (paths.includes(inner)) matched.set(inner, { path: `${folder.path}/${path}`, file });
    }
  }
  const claimed = [...folders.matched.values(), ...[...folders.ambiguous.values()].flat()];
  const rest = matchFiles(
    paths.filter((path) => !matched.has(path) && !folders.ambiguous.has(path)),
    files.filter(({ path }) => !claimed.some((folder) => path.startsWith(`${folder.path}/`))),
  );
  return {
    matched: new Map([...matched, ...rest.matched]),
    ambiguous: new Map<string, Given[]>([...folders.ambiguous, ...rest.ambiguous]),
    unused: rest.unused,
  };
}

export async function fileOf(given: Given): Promise<File> {
  if ('file' in given) return given.file;
  const zip = downloadZip(given.files.map(({ path, file }) => ({ name: path, input: file })));
  return new File([await zip.blob()], given.path);
}
