import { counted, quote } from '@holdout/formats';
import { checkEach, EACH, type KeyPath, type Report } from '../model/index.js';

/** What all patterns of a definition may come to, written out. */
const MAX_CHARACTERS = 2 * 1024 * 1024;
const MAX_TASKS = 1000;

type Entry = Record<string, unknown>;

/** An item as it is written at the place `at` of its list, with `value` filled in if it is a pattern. */
interface Part {
  at: number;
  item: unknown;
  value?: string;
  isFirst?: boolean;
}

const isEntry = (value: unknown): value is Entry =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const listed = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);
const hasEach = (item: unknown): item is Entry => isEntry(item) && 'each' in item;

/**
 * Writes out the entries of `tasks` that have `each`, and the downloads that name `{each}`. The
 * rest of the parser sees only `value`, and `report` leads its problems back to what was written.
 */
export class Expansion {
  readonly value: unknown;
  /** By the path of a list: for each item, the pattern that made it and then its overrides. */
  private readonly lists = new Map<string, Part[][]>();
  /** By key and code: the value of `each` that first had this problem. */
  private readonly firsts = new Map<string, string>();
  private readonly values = new Set<string>();
  private readonly size = { tasks: 0, characters: 0 };

  constructor(
    written: unknown,
    private readonly reportWritten: Report,
  ) {
    this.value = isEntry(written) ? this.expandDefinition(written) : written;
  }

  /** A pattern's problem is reported once, for the first of its values that has it. */
  readonly report: Report = (path, code, message) => {
    const depth = path[0] === 'phases' ? 3 : 1;
    const [list, [at, ...rest]] = [path.slice(0, depth), path.slice(depth)];
    const parts = this.lists.get(list.join('.'))?.[Number(at)];
    if (!parts) return this.reportWritten(path, code, message);

    const part = parts.findLast(({ item }) => isEntry(item) && rest[0] in item) ?? parts[0];
    const place = [...list, part.at, ...rest];
    if (part.value === undefined) return this.reportWritten(place, code, message);
    const key = JSON.stringify([place, code]);
    if (!this.firsts.has(key)) this.firsts.set(key, part.value);
    if (this.firsts.get(key) !== part.value) return;
    const which = part.isFirst ? '' : ` This concerns ${quote(part.value)} of \`each\`.`;
    this.reportWritten(place, code, message + which);
  };

  private expandDefinition(written: Entry): Entry {
    const top = this.withTasks(written, []);
    const phases = listed(top.phases).map((phase, at) =>
      isEntry(phase) ? this.withTasks(phase, ['phases', at]) : phase,
    );
    return {
      ...top,
      ...(top.phases ? { phases } : {}),
      ...(top.downloads && this.values.size > 0 ? { downloads: this.downloads(top) } : {}),
    };
  }

  private withTasks(owner: Entry, parent: KeyPath): Entry {
    const [written, path] = [listed(owner.tasks), [...parent, 'tasks']];
    if (!written.some(hasEach)) return owner;

    const tasks: Part[][] = [];
    const patterned = new Map<string, Part[]>();
    written.forEach((item, at) => {
      for (const part of hasEach(item) ? this.fillTask(item, path, at) : [{ at, item }]) {
        const name = nameOf(part.item);
        const earlier = patterned.get(name);
        const parts = earlier ?? [];
        parts.push(part);
        if (!earlier) tasks.push(parts);
        if (part.value !== undefined) patterned.set(name, parts);
      }
    });
    this.lists.set(path.join('.'), tasks);
    const merge = ([first, ...overrides]: Part[]): unknown =>
      overrides.reduce(
        (task, { item }) => ({ ...(task as Entry), ...(item as Entry) }),
        first.item,
      );
    return { ...owner, tasks: tasks.map(merge) };
  }

  private fillTask({ each, ...keys }: Entry, list: KeyPath, at: number): Part[] {
    const report: Report = (path, code, message) =>
      this.reportWritten([...list, at, ...path], code, message);
    const values = checkEach(each, (path, ...problem) => report(['each', ...path], ...problem));
    const pattern = { name: EACH, ...keys };
    if (!values || !checkPattern(pattern, values.length, report)) return [];

    this.size.tasks += values.length;
    const parts = this.fill(pattern, values, list, at);
    if (parts.length > 0) values.forEach((value) => this.values.add(value));
    return parts;
  }

  private downloads({ downloads }: Entry): unknown[] {
    const parts = listed(downloads).flatMap((item, at) =>
      typeof item === 'string' && item.includes(EACH)
        ? this.fill(item, [...this.values], ['downloads'], at)
        : [{ at, item }],
    );
    const alone = parts.map((part) => [part]);
    this.lists.set('downloads', alone);
    return parts.map(({ item }) => item);
  }

  private fill(pattern: unknown, values: string[], list: KeyPath, at: number): Part[] {
    const pieces = textOf(pattern).split(EACH);
    const fixed = pieces.join('').length;
    this.size.characters += fixed * values.length + pieces.length * values.join('').length;
    if (this.size.tasks > MAX_TASKS || this.size.characters > MAX_CHARACTERS) {
      const message = `Written out, the patterns are over the limit of ${counted(MAX_TASKS, 'task')} or 2 MiB, in all phases together. Split the benchmark.`;
      this.reportWritten([...list, at], 'bad-value', message);
      return [];
    }
    return values.map((value, place) => {
      const item: unknown = JSON.parse(pieces.join(JSON.stringify(value).slice(1, -1)));
      return { at, item, value, isFirst: place === 0 };
    });
  }
}

const nameOf = (item: unknown): string =>
  isEntry(item) && ['string', 'number'].includes(typeof item.name) ? String(item.name) : '';

/** YAML reads a bare `{each}` as a map with one key, which can only mean the placeholder. */
const textOf = (pattern: unknown): string =>
  JSON.stringify(pattern).replaceAll('{"each":null}', `"${EACH}"`);

function checkPattern(pattern: Entry, count: number, report: Report): boolean {
  const refuse = (key: string, message: string): false => {
    report([key], 'bad-value', message);
    return false;
  };
  try {
    textOf(pattern);
  } catch {
    return refuse('each', 'An alias in this entry stands within its own anchor. Remove it.');
  }
  const { name, files: _files, predictions: _predictions, ...others } = pattern;
  if (count > 1 && !textOf(name).includes(EACH))
    return refuse('name', `Each task needs its own name. Put ${EACH} in it, or remove this key.`);
  if (count > 1 && 'gold' in others && !textOf(others).includes(EACH))
    return refuse('gold', `Every task would have the same labels. Put ${EACH} in this path.`);
  return true;
}
