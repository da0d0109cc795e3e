import { onDisk } from '../bundles/disk.js';
import { InputError, type Problem } from '../problems/problem.js';
import type { CorpusFile, CorpusSummary, FileOutput, Passage } from './corpus.js';
import { detectingReader } from './detect.js';
import { streamFile } from './stream-file.js';

const KEPT_OF_EACH_KIND = 5;

export interface CorpusOptions {
  /** The key of a JSON record's text. */
  field?: string;
  /** Reports progress in bytes on disk. */
  onProgress?: (read: number, total: number) => void;
}

/** Streams the files in turn. What is unreadable is counted; if all of it is, that is an error. */
export async function readCorpus(
  files: CorpusFile[],
  visit: (passage: Passage) => void,
  { field = 'text', onProgress }: CorpusOptions = {},
): Promise<CorpusSummary> {
  const counts = {
    files: files.length,
    bytes: 0,
    lines: 0,
    unreadableLines: 0,
    unreadableFiles: 0,
  };
  const problems: Problem[] = [];
  const kept = new Map<string, number>();
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let read = 0;
  let hasText = false;

  function note(code: string, describe: () => Omit<Problem, 'code'>): void {
    const count = kept.get(code) ?? 0;
    if (count === KEPT_OF_EACH_KIND) return;
    kept.set(code, count + 1);
    problems.push({ code, ...describe() });
  }

  const outputFor = (file: string): FileOutput => ({
    passage({ line, text, continues, record }, readable) {
      hasText ||= readable && text.trim() !== '';
      visit({ file, line, text, continues, record });
    },
    badLine(code, line, message) {
      counts.unreadableLines++;
      note(code, () => ({ file, line, message: message() }));
    },
    done: (lines) => (counts.lines += lines),
  });

  async function readFile(file: string): Promise<void> {
    const reader = detectingReader(file, field, outputFor(file));
    const damage = await streamFile(
      file,
      (chunk) => {
        reader.write(chunk);
        counts.bytes += chunk.length;
      },
      (bytes) => onProgress?.((read += bytes), total),
    );
    reader.end();
    if (damage) throw new InputError({ code: 'damaged-gzip', file, message: damage });
  }

  for (const { path, size } of files) {
    const end = read + size;
    try {
      await onDisk(path, readFile(path));
    } catch (error) {
      const problem = problemOf(error, path);
      counts.unreadableFiles++;
      note(problem.code, () => problem);
    }
    if (read < end) onProgress?.((read = end), total);
  }

  if (!hasText) {
    const message = 'The corpus has no text that could be read, so nothing was checked.';
    throw new InputError([{ code: 'empty-corpus', message }, ...problems]);
  }
  return { ...counts, problems };
}

/** Turns a read error into a problem, so that one failing disk does not end a scan of days. */
function problemOf(error: unknown, file: string): Problem {
  if (error instanceof InputError) return error.problems[0];
  if (!(error instanceof Error && 'syscall' in error)) throw error;
  return { code: 'unreadable-file', file, message: `Reading failed: ${error.message}` };
}
