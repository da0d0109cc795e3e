import { dirname, join, resolve } from 'node:path';
import { goldPaths, pagePaths, parseDefinition, type Definition } from '@holdout/benchmark';
import {
  decodeText,
  fileSource,
  folderSource,
  InputError,
  quote,
  type Source,
} from '@holdout/formats';
import { isFile, isFolder } from './is-file.js';

export interface LocalBenchmark {
  text: string;
  definition: Definition;
  /** Where a path in the definition leads on this machine. */
  locate: (written: string) => string;
  /** The file at a path of the definition. A folder reads as a zip of its files. */
  open: (written: string) => Source;
}

/** Reads the definition in a folder, or the one at `path` itself. */
export async function readLocalBenchmark(path: string): Promise<LocalBenchmark> {
  const file = [path, join(path, 'benchmark.yaml'), join(path, 'benchmark.yml')].find(isFile);
  if (!file) {
    const message = 'There is no benchmark.yaml here. Name the folder that holds it.';
    throw new InputError({ code: 'not-found', file: path, message });
  }
  const text = decodeText(await fileSource(file).read(), file);
  const definition = parseDefinition(text, file);
  const locate = (written: string): string => resolve(dirname(file), written);
  const open = (written: string): Source =>
    (isFolder(locate(written)) ? folderSource : fileSource)(locate(written), written);

  const missing = [
    ...goldPaths(definition),
    ...definition.downloads,
    ...pagePaths(definition),
  ].filter((written) => !isFile(locate(written)) && !isFolder(locate(written)));
  if (missing.length > 0) {
    throw new InputError(
      missing.map((written) => ({
        code: 'not-found',
        file,
        line: text.split(/\r\n?|\n/).findIndex((line) => line.includes(written)) + 1 || undefined,
        message: `There is no file ${locate(written)}. ${quote(written)} is taken from the definition's folder.`,
      })),
    );
  }
  return { text, definition, locate, open };
}
