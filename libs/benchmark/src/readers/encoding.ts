import {
  describeEncoding,
  hasVectorHeader,
  InputError,
  type Problem,
  type Source,
} from '@holdout/formats';
import type { TaskRules } from '../model/index.js';

/** With one of these, a reader has already said what is wrong with a file's bytes. */
const ABOUT_BYTES = ['encoding-assumed', 'bad-encoding', 'binary-file'];

/**
 * Runs any type's reader on gold or predictions, and says of each file that was not Unicode how it
 * was read: in a warning, or among the problems, which a wrong reading may have caused.
 */
export async function notingEncodings<Read extends { warnings: Problem[] }>(
  task: TaskRules,
  sources: Source[],
  read: (sources: Source[]) => Promise<Read>,
): Promise<Read> {
  // An organiser's program gets the bytes, and decodes them as it likes.
  if (task.program && !task.rows) return read(sources);

  const notes = new Map<string, Problem>();
  const watch = (source: Source): Source => ({
    name: source.name,
    async read() {
      const bytes = await source.read();
      // word2vec's binary format is no text, and the reader of vectors looks at each word.
      const note = hasVectorHeader(bytes) ? undefined : describeEncoding(bytes, source.name);
      if (note) notes.set(source.name, note);
      return bytes;
    },
  });
  const notesBeside = (said: Problem[]): Problem[] =>
    [...notes.values()].filter(
      (note) => !said.some(({ code, file }) => file === note.file && ABOUT_BYTES.includes(code)),
    );

  try {
    const result = await read(sources.map(watch));
    return { ...result, warnings: [...notesBeside(result.warnings), ...result.warnings] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError([...error.problems, ...notesBeside(error.problems)]);
  }
}
