import { posix } from 'node:path';
import { type InputError, quote } from '@holdout/formats';
import { checkShape, type Definition, goldPaths, PER_TASK, type Report } from '../model/index.js';
import { canaryOf } from './canary.js';
import { Expansion } from './expand-each.js';
import { resolveFields } from './resolve-fields.js';
import { resolvePages } from './resolve-pages.js';
import { resolvePhases } from './resolve-phases.js';
import { resolveTracks } from './tracks.js';
import { YamlSource } from './yaml-source.js';

/** Throws an `InputError` whose problems name key and line. It reads no file. */
export function parseDefinition(text: string, file = 'benchmark.yaml'): Definition {
  const source = new YamlSource(text, file);
  const { value, report } = new Expansion(source.value, source.report);
  source.throwProblems();
  const written = checkShape(value, report);
  if (!written) throw source.error as InputError;

  checkNames(written.phases, 'phases', report);
  if (written.tracks !== PER_TASK) checkNames(written.tracks, 'tracks', report);
  if (written.fields?.length) checkNames(written.fields, 'fields', report);
  const fields = resolveFields(written, report);
  const pages = resolvePages(written, report);
  const phases = resolvePhases(written, report);
  source.throwProblems();

  const { slug, title, description, status, visibility, downloads = [] } = written;
  const definition: Definition = {
    slug,
    title,
    description: description ?? '',
    ...(status && { status }),
    ...(visibility && { visibility }),
    downloads,
    ...(pages.length > 0 && { pages }),
    canary: written.canary ?? canaryOf(slug),
    ...(fields.length > 0 && { fields }),
    phases,
    tracks: resolveTracks(written, phases),
  };
  const overridden = written.tasks?.flatMap(({ gold = [] }) => gold) ?? [];
  const isGold = isAmong([...goldPaths(definition), ...overridden]);
  checkDownloads(downloads, isGold, report);
  pages.forEach(({ file }, at) => {
    const message = 'This is among the gold files, and anyone can read a page. Name another file.';
    if (isGold(file)) report(['pages', at], 'gold-page', message);
  });
  source.throwProblems();
  return definition;
}

function checkNames(items: { name: string }[] | undefined, key: string, report: Report): void {
  const names = items?.map(({ name }) => name.toLowerCase());
  if (names?.length === 0) report([key], 'bad-value', 'List one or more, or remove this key.');
  names?.forEach((name, at) => {
    if (names.indexOf(name) === at) return;
    report([key, at, 'name'], 'repeated-name', 'An earlier one has this name. Give each its own.');
  });
}

/** Normalises a path as a case-insensitive file system would. */
const pathKey = (path: string): string =>
  posix.normalize(path.replaceAll('\\', '/')).normalize('NFC').toLowerCase();

function isAmong(gold: string[]): (path: string) => boolean {
  const unzipped = (path: string): string => pathKey(path).replace(/\.gz$/, '');
  const hidden = gold.map((path) => unzipped(path).replace(/\/$/, ''));
  // A program's gold may be a folder.
  return (path) => hidden.some((one) => `${unzipped(path)}/`.startsWith(`${one}/`));
}

function checkDownloads(
  downloads: string[],
  isGold: (path: string) => boolean,
  report: Report,
): void {
  const names = downloads.map((path) => posix.basename(pathKey(path)));
  downloads.forEach((path, at) => {
    const first = names.indexOf(names[at]);
    if (isGold(path)) {
      const message =
        'This is a gold file, and anyone can get a download. List a copy without the labels.';
      report(['downloads', at], 'gold-download', message);
    } else if (first < at) {
      const message = `Downloads go by their base names, and ${quote(downloads[first])} has this one too. Rename one.`;
      report(['downloads', at], 'repeated-name', message);
    }
  });
}
