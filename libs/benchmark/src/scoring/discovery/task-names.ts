import { bareFileName } from '../../model/index.js';
import { WORD, wordsOf } from '../../readers/file-names.js';
import type { TaskFiles } from './discovery.js';

/** What one folder's or file's name says. */
export interface NameReading {
  tasks: TaskFiles[];
  /** The name in lower case, with a `/` in place of each task, so that SST-2's 2 is no seed. */
  rest: string;
}

const lowered = (name: string): string =>
  name
    .normalize('NFKC')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase();

const keyOf = (name: string): string => wordsOf(lowered(name)).join('');

/** Finds task names as whole words, in any case and punctuation: `max` does not match AX. */
export class TaskNames {
  private readonly byKey = new Map<string, TaskFiles[]>();
  private readonly longestKey: number;

  constructor(tasks: TaskFiles[]) {
    const names = new Set(tasks.map(({ name }) => keyOf(name)));
    for (const task of tasks) {
      // A task's own name outranks another's alias.
      const aliases = task.aliases.map(keyOf).filter((key) => !names.has(key));
      for (const key of new Set([keyOf(task.name), ...aliases])) {
        this.byKey.set(key, [...(this.byKey.get(key) ?? []), task]);
      }
    }
    this.longestKey = Math.max(0, ...[...this.byKey.keys()].map((key) => key.length));
  }

  read(name: string): NameReading {
    const text = lowered(name);
    const words = [...text.matchAll(WORD)];
    const tasks = new Set<TaskFiles>();
    let rest = '';
    let end = 0;
    for (let first = 0; first < words.length; first++) {
      const match = this.longestAt(words, first);
      if (!match) continue;
      match.tasks.forEach((task) => tasks.add(task));
      rest += `${text.slice(end, words[first].index)}/`;
      end = words[match.last].index + words[match.last][0].length;
      first = match.last;
    }
    return { tasks: [...tasks], rest: rest + text.slice(end) };
  }

  /** The longest name wins, so `mnli-mm` is not `mnli`. */
  private longestAt(
    words: RegExpExecArray[],
    first: number,
  ): { tasks: TaskFiles[]; last: number } | undefined {
    let match;
    let key = '';
    for (let last = first; last < words.length && key.length < this.longestKey; last++) {
      key += words[last][0];
      const tasks = this.byKey.get(key);
      if (tasks) match = { tasks, last };
    }
    return match;
  }
}

/** A `files` pattern, to be matched against the end of a path. */
export function filePattern(pattern: string): RegExp {
  const source = bareFileName(pattern)
    .replace(/[.+^${}()|[\]\\]/g, '\\$&')
    .replaceAll('?', '[^/]')
    .replace(/\*{2,}\/|\*+/g, (stars) => (stars.endsWith('/') ? '(.*/)?' : '[^/]*'));
  return new RegExp(`(^|/)${source}$`, 'i');
}
