import { InputError } from '../problems/problem.js';

export const refusal = (code: string, file: string, message: string): InputError =>
  new InputError({ code, file, message });

export const damaged = (file: string, cause: string): InputError =>
  refusal(
    'damaged-archive',
    file,
    `This is damaged or was cut short (${cause}). Pack it again and send the whole file.`,
  );

export const unsupported = (file: string, what: string): InputError =>
  refusal(
    'unsupported-archive',
    file,
    `${what} cannot be read. Pack the files as an ordinary zip or tar.gz.`,
  );

export const linked = (file: string): InputError =>
  refusal(
    'link-in-archive',
    file,
    'This is a link or a special file, with no content of its own. Pack the file itself ' +
      '(tar --dereference --hard-dereference, or zip without --symlinks).',
  );

/** Runs a decoder, and reports any error that it throws as damaged input. */
export async function decoding<Result>(
  file: string,
  decode: () => Promise<Result>,
): Promise<Result> {
  try {
    return await decode();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw damaged(file, (error as Error).message.split(/\.( |$)/)[0]);
  }
}

export const repeated = (archive: string, name: string): InputError =>
  refusal(
    'duplicate-member',
    archive,
    `This archive holds ${name} twice. Pack it afresh, with one file of each name.`,
  );
