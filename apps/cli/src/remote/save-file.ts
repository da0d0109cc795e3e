import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { dataOf } from '@holdout/client';
import { CliError } from '../terminal/output.js';

/** Streams a reply to a file and returns its path. The file gets its name only once it is whole. */
export async function saveFile(
  call: Parameters<typeof dataOf<AsyncIterable<Uint8Array> | null>>[0],
  directory: string,
  name: string,
): Promise<string> {
  const content = await dataOf(call);
  const path = join(directory, basename(name));
  await mkdir(directory, { recursive: true });
  try {
    await writeFile(`${path}.part`, content ?? '');
  } catch (error) {
    await rm(`${path}.part`, { force: true });
    throw new CliError(
      'download-failed',
      `${path} was cut short (${(error as Error).message}). Try again.`,
    );
  }
  await rename(`${path}.part`, path);
  return path;
}
