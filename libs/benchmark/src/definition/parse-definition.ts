import { posix } from 'node:path';
import { type InputError, quote } from '@holdout/formats';
import { canaryOf } from './canary.js';
import { type Definition, goldPaths } from './definition.js';
import { resolvePhases } from './resolve-phases.js';
import { checkShape, type WrittenDefinition } from './schema.js';
import { resolveTracks } from './tracks.js';
import { type Report, YamlSource } from './yaml-source.js';

/** Throws an `InputError` whose problems name key and line. It reads no file. */
export function parseDefinition(text: string, file = 'benchmark.yaml'): Definition {
  const source = new YamlSource(text, file);
  const { report } = source;
  const written = checkShape(source.value, report);
  if (!written) throw source.error as InputError;

  checkNames(written, 'phases', report);
  checkNames(written, 'tracks', report);
  const phases = resolvePhases(written, report);
  if (source.error) throw source.error;

  const { slug, title, description, status, visibility, downloads = [] } = written;
  const definition: Definition = {
    slug,
    title,
    description: description ?? '',
    ...(status && { status }),
    ...(visibility && { visibility }),
    downloads,
    canary: written.canary ?? canaryOf(slug),
    phases,
    tracks: resolveTracks(written, phases),
  };
  const overridden = written.tasks?.flatMap(({ gold = [] }) => gold) ?? [];
  checkDownloads(downloads, [...goldPaths(definition), ...overridden], report);
  if (source.error) throw source.error as InputError;
  return definition;
}

function checkNames(written: WrittenDefinition, key: 'phases' | 'tracks', report: Report): void {
  const names = written[key]?.map(({ name }) => name.toLowerCase());
  if (names?.length === 0) report([key], 'bad-value', 'List one or more, or remove this key.');
  names?.forEach((name, at) => {
    if (names.indexOf(name) === at) return;
    report([key, at, 'name'], 'repeated-name', 'An earlier one has this name. Give each its own.');
  });
}

/** As a file system that ignores case would see it. */
const pathKey = (path: string): string =>
  posix.normalize(path.replaceAll('\\', '/')).normalize('NFC').toLowerCase();

function checkDownloads(downloads: string[], gold: string[], report: Report): void {
  const unzipped = (path: string): string => pathKey(path).replace(/\.gz$/, '');
  const hidden = new Set(gold.map(unzipped));
  const names = downloads.map((path) => posix.basename(pathKey(path)));
  downloads.forEach((path, at) => {
    const first = names.indexOf(names[at]);
    if (hidden.has(unzipped(path))) {
      const message =
        'This is a gold file, and anyone can get a download. List a copy without the labels.';
      report(['downloads', at], 'gold-download', message);
    } else if (first < at) {
      const message = `Downloads go by their base names, and ${quote(downloads[first])} has this one too. Rename one.`;
      report(['downloads', at], 'repeated-name', message);
    }
  });
}
