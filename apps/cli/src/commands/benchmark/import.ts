import { stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { convertBundle, TERMS_FILE, type Conversion } from '@holdout/benchmark';
import { DEFAULT_LIMITS, fileSource, folderSource } from '@holdout/formats';
import { report, type ReportOptions } from '../../terminal/output.js';
import { renderProblems } from '../../terminal/problems.js';
import { DEFINITION, shellWord, writeNew } from './write-new.js';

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

function render(imported: Imported): string {
  const { file, slug, terms, problems } = imported;
  return [
    ...renderProblems(imported),
    `Wrote ${file}. ${problems.length > 0 ? 'Mend' : 'Read'} it, then run:`,
    `  holdout benchmark push ${shellWord(dirname(file))}`,
    ...(terms ? [`  holdout benchmark rules ${shellWord(slug)} --terms ${shellWord(terms)}`] : []),
  ].join('\n');
}
