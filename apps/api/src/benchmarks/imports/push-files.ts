import { Benchmark, lastPush, type StoredFile } from '@holdout/backend';
import {
  auditPaths,
  goldPaths,
  isPublicInBundle,
  MOST_PAGE_BYTES,
  pagePaths,
  programPaths,
  type Definition,
} from '@holdout/benchmark';
import { quote } from '@holdout/formats';
import type { EntityManager } from 'typeorm';
import { ApiError } from '../../platform/http/api-error.js';

export interface NeededFile {
  path: string;
  role: 'gold' | 'download' | 'page' | 'program' | 'audit';
  /** The stored file that is used if this one is not sent. */
  held?: StoredFile;
}

const isShown = (role: NeededFile['role']): boolean => role === 'download' || role === 'page';

export function neededFiles(definition: Definition): NeededFile[] {
  const all = [
    ...goldPaths(definition).map((path) => ({ path, role: 'gold' as const })),
    ...definition.downloads.map((path) => ({ path, role: 'download' as const })),
    ...pagePaths(definition).map((path) => ({ path, role: 'page' as const })),
    ...programPaths(definition).map((path) => ({ path, role: 'program' as const })),
    ...auditPaths(definition).map((path) => ({ path, role: 'audit' as const })),
  ];
  // A file with several roles is sent once, in the first of them.
  return all.filter(({ path }, at) => all.findIndex((one) => one.path === path) === at);
}

/** Only a public file stands in for a download or a page: an edit of the text would publish the labels. */
export async function withHeldFiles(
  manager: EntityManager,
  definition: Definition,
): Promise<NeededFile[]> {
  const { slug } = definition;
  const files = (await lastPush(manager, slug))?.files ?? [];
  const { downloads = [], pages = [] } = (await manager.findOneBy(Benchmark, { slug })) ?? {};
  const isPublic = (file: StoredFile): boolean =>
    [...downloads, ...pages].some(({ blob }) => blob === file.blob);
  return neededFiles(definition).map(({ path, role }) => ({
    path,
    role,
    held: files.find((file) => file.name === path && (!isShown(role) || isPublic(file))),
  }));
}

/** A converted bundle's files come before those of the last push, with the same care for what is shown. */
export const withBundleFiles = (needed: NeededFile[], files: StoredFile[]): NeededFile[] =>
  needed.map((file) => {
    const { path, role, held } = file;
    const mayStandIn = !isShown(role) || isPublicInBundle(path);
    return { ...file, held: files.find(({ name }) => mayStandIn && name === path) ?? held };
  });

/** A file name in a multipart body cannot hold every character, so it may be percent-encoded. */
const isNamed = ({ name }: StoredFile, path: string): boolean =>
  name === path || name === encodeURIComponent(path);

/** A corrected file under a wrong name would otherwise leave the old one in place, unnoticed. */
export function refuseStrays(needed: NeededFile[], sent: StoredFile[]): void {
  const stray = sent.find((file) => !needed.some(({ path }) => isNamed(file, path)));
  if (!stray) return;
  const detail = `The definition names no file ${quote(stray.name)}. Send each file with its path in the definition as its file name.`;
  throw new ApiError(422, 'unknown-file', detail);
}

/** The files of a push, named by their paths. Those that only an audit reads may be lacking. */
export function gatherFiles(needed: NeededFile[], sent: StoredFile[]): StoredFile[] {
  const files = needed.flatMap(({ path, role, held }) => {
    const matches = sent.filter((file) => isNamed(file, path));
    if (matches.length === 1) return { ...matches[0], name: path };
    if (matches.length === 0 && held) return held;
    if (matches.length === 0 && role === 'audit') return [];
    const detail = `Send the file ${quote(path)} once, with that path as its file name.`;
    throw new ApiError(422, 'missing-file', detail);
  });
  const having = (role: NeededFile['role']): StoredFile[] =>
    files.filter(({ name }) => needed.some((file) => file.path === name && file.role === role));
  const gold = new Set(having('gold').map(({ blob }) => blob));
  const leak = having('download').find(({ blob }) => gold.has(blob));
  if (leak) {
    const detail = `The download ${quote(leak.name)} is a copy of a gold file. Publish the inputs without labels.`;
    throw new ApiError(422, 'download-is-gold', detail);
  }
  return files;
}

export function refuseLargePages(definition: Definition, files: StoredFile[]): void {
  const paths = pagePaths(definition);
  const large = files.find(({ name, bytes }) => paths.includes(name) && bytes > MOST_PAGE_BYTES);
  if (!large) return;
  const detail = `The page ${quote(large.name)} is over the limit of ${MOST_PAGE_BYTES / 1000} kB. Split it, or list it under \`downloads\`.`;
  throw new ApiError(422, 'page-too-large', detail);
}
