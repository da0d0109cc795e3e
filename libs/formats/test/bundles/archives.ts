import { buffer } from 'node:stream/consumers';
import { type Bundle, InputError } from '@holdout/formats';
import tar from 'tar-stream';
import { ZipFile } from 'yazl';

export type Files = Record<string, string | Buffer>;

export function zipOf(files: Files, options = {}) {
  const zip = new ZipFile();
  for (const [name, data] of Object.entries(files)) zip.addBuffer(Buffer.from(data), name, options);
  zip.end();
  return buffer(zip.outputStream);
}

export function tarOf(files: Files, ...headers: any[]) {
  const pack = tar.pack();
  for (const [name, data] of Object.entries(files)) pack.entry({ name }, data);
  for (const header of headers) pack.entry(header, '');
  pack.finalize();
  return buffer(pack as any);
}

/** Replaces bytes by as many others, to make what the writers refuse to. */
export const patched = (bytes: Buffer, from: string, to: string) =>
  Buffer.from(bytes.toString('latin1').replaceAll(from, to), 'latin1');

export async function contents(bundles: Bundle[]) {
  const files: Record<string, string> = {};
  for (const member of bundles.flatMap(({ members }) => members)) {
    files[member.name] = (await member.read()).toString();
  }
  return files;
}

/** The problem that opening the bundles and reading them meets. */
export async function problemOf(opening: Promise<Bundle[]>) {
  const error = await opening.then(contents).catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return (error as InputError).problems[0];
}
