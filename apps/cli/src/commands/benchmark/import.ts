import { lstatSync } from 'node:fs';
import { mkdir, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { convertBundle, TERMS_FILE, type Conversion } from '@holdout/benchmark';
import { DEFAULT_LIMITS, fileSource, folderSource, type TreeFile } from '@holdout/formats';
import { CliError, report, type ReportOptions } from '../../terminal/output.js';
import { renderProblems } from '../../terminal/problems.js';

const DEFINITION = 'benchmark.yaml';

interface Options extends ReportOptions {
  slug?: string;
}

interface Imported extends Pick<Conversion, 'platform' | 'slug' | 'warnings' | 'problems'> {
  file: string;
  /** The files and folders written beside it. */
  files: string[];
  terms: string | null;
}

export async function run(bundle: string, directory: string, options: Options): Promise<void> {
  const isFolder = (await stat(bundle).catch(() => undefined))?.isDirectory();
  const source = isFolder
    ? folderSource(bundle, bundle, { staysInside: true })
    : fileSource(bundle);
  const { definition, files, ...found } = await convertBundle(source, DEFAULT_LIMITS, options.slug);
  await writeNew(directory, [
    ...[...files].flatMap(([path, content]) =>
      Buffer.isBuffer(content)
        ? { path, bytes: content }
        : content.map((file) => ({ ...file, path: `${path}/${file.path}` })),
    ),
    { path: DEFINITION, bytes: Buffer.from(definition) },
  ]);

  const terms = files.has(TERMS_FILE) ? join(directory, TERMS_FILE) : null;
  const file = join(directory, DEFINITION);
  report(options, { file, files: [...files.keys()], terms, ...found }, render);
  if (found.problems.length > 0) process.exitCode = 1;
}

/** Writes all or nothing. Each top folder must be new, so no link in it can lead elsewhere. */
async function writeNew(directory: string, files: TreeFile[]): Promise<void> {
  await mkdir(directory, { recursive: true });
  const tops = [...new Set(files.map(({ path }) => join(directory, path.split('/')[0])))];
  const taken = tops.findLast((path) => lstatSync(path, { throwIfNoEntry: false }));
  if (taken) throw new CliError('exists', `${taken} exists. Move it away, or name another folder.`);
  try {
    for (const { path, bytes, executable } of files) {
      const target = join(directory, path);
      await mkdir(dirname(target), { recursive: true });
      await writeFile(target, bytes, { flag: 'wx', mode: executable ? 0o777 : 0o666 });
    }
  } catch (error) {
    for (const path of tops) await rm(path, { recursive: true, force: true });
    throw new CliError('not-written', `Nothing was written: ${(error as Error).message}`);
  }
}

const shellWord = (text: string): string =>
  /^[\w./:@+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

function render(imported: Imported): string {
  const { file, slug, terms, problems } = imported;
  return [
    ...renderProblems(imported),
    `Wrote ${file}. ${problems.length > 0 ? 'Mend' : 'Read'} it, then run:`,
    `  holdout benchmark push ${shellWord(dirname(file))}`,
    ...(terms ? [`  holdout benchmark rules ${shellWord(slug)} --terms ${shellWord(terms)}`] : []),
  ].join('\n');
}
