import { dirname, join, resolve } from 'node:path';
import { goldPaths, parseDefinition, type Definition } from '@holdout/benchmark';
import { decodeText, fileSource, InputError, quote } from '@holdout/formats';
import { isFile } from './is-file.js';

export interface LocalBenchmark {
  text: string;
  definition: Definition;
  /** Where a gold path of the definition leads on this machine. */
  locate: (goldPath: string) => string;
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
  const locate = (goldPath: string): string => resolve(dirname(file), goldPath);

  const missing = goldPaths(definition).filter((goldPath) => !isFile(locate(goldPath)));
  if (missing.length > 0) {
    throw new InputError(
      missing.map((goldPath) => ({
        code: 'not-found',
        file,
        line: text.split(/\r\n?|\n/).findIndex((line) => line.includes(goldPath)) + 1 || undefined,
        message: `gold: there is no file ${locate(goldPath)}. ${quote(goldPath)} is taken from the definition's folder.`,
      })),
    );
  }
  return { text, definition, locate };
}
