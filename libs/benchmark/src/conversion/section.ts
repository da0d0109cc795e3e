import { InputError, quote } from '@holdout/formats';
import { parseDocument } from 'yaml';
import type { NamedPath } from './competition.js';
import { instantOf } from './dates.js';
import { LEFT_KEYS } from './left-keys.js';
import type { Notes } from './notes.js';

const NOTHING = /^(|~|null|none)$/i;
const YES = /^(true|yes|on|1)$/i;
const NO = /^(false|no|off|0)$/i;

const isEmpty = (value: unknown): boolean =>
  typeof value === 'string'
    ? NOTHING.test(value.trim())
    : !(value instanceof Map ? value.size : Array.isArray(value) && value.length);

/** A map in a bundle's configuration. It remembers which keys were read, so that the rest can be listed. */
export class Section {
  private readonly read = new Set<string>();
  private readonly children: Section[] = [];
  /** Whether a date here or below could not be read. */
  private hasBadDate = false;

  private constructor(
    private readonly values: Map<unknown, unknown>,
    readonly place: string,
    readonly notes: Notes,
  ) {}

  /** Every value stays text. As on the platforms, the last of two equal keys counts. */
  static parse(text: string, file: string, notes: Notes): Section {
    const document = parseDocument(text, { schema: 'failsafe', merge: true, uniqueKeys: false });
    const refuse = (cause: string, line?: number): never => {
      const message = `This is not a configuration in YAML: ${cause}`;
      throw new InputError({ code: 'bad-yaml', file, line, message });
    };
    const [error] = document.errors;
    if (error) refuse(error.message.split('\n')[0], error.linePos?.[0].line);
    let top: unknown;
    try {
      top = document.toJS({ mapAsMap: true, maxAliasCount: 1000 });
    } catch (cause) {
      refuse((cause as Error).message);
    }
    return top instanceof Map ? new Section(top, '', notes) : refuse('it has no keys.');
  }

  key(name: string): string {
    return this.place ? `${this.place}.${name}` : name;
  }

  names(): string[] {
    return [...this.values.keys()].map(String);
  }

  /** Marks keys as dealt with. */
  skip(...names: string[]): void {
    for (const name of names) this.read.add(name);
  }

  text(name: string): string | undefined {
    const value = this.take(name);
    if (typeof value === 'string') return value.trim();
    if (value !== undefined) this.reject(name, 'text');
    return undefined;
  }

  /** A list, or text with commas. */
  texts(name: string): string[] {
    const value = this.take(name) ?? [];
    const items: unknown = typeof value === 'string' ? value.split(',') : value;
    if (Array.isArray(items) && items.every((item) => typeof item === 'string'))
      return items.map((item) => item.trim());
    this.reject(name, 'a list');
    return [];
  }

  path(name: string): NamedPath | undefined {
    const path = this.text(name);
    return path === undefined ? undefined : { path, key: this.key(name) };
  }

  /** A value that is neither true nor false counts as `ifUnclear`, the more cautious reading. */
  flag(name: string, ifUnclear?: boolean): boolean | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    if (YES.test(text) || NO.test(text)) return YES.test(text);
    this.reject(name, 'true or false');
    return ifUnclear;
  }

  /** The full key, if the flag has this value or is unclear. */
  keyIf(name: string, value = true): string | undefined {
    return this.flag(name, value) === value ? this.key(name) : undefined;
  }

  count(name: string): number | undefined {
    const text = this.text(name);
    if (text !== undefined && /^\d{1,9}$/.test(text)) return Number(text);
    if (text !== undefined) this.reject(name, 'a whole number');
    return undefined;
  }

  /** A limit on submissions. */
  limit(name: string): number | undefined {
    const limit = this.count(name);
    if (limit !== 0) return limit;
    const text = 'A limit of 0 became no limit. If nobody is to submit, remove the phase.';
    this.notes.add('changed', this.key(name), text);
    return undefined;
  }

  instant(name: string): string | undefined {
    const text = this.text(name);
    const instant = text && instantOf(text);
    if (text === undefined || instant) return instant;
    this.hasBadDate = true;
    const cause = `${quote(text)} is not a date as year-month-day or month-day-year`;
    const fix = 'Write `opens` or `closes`, then remove `status: draft`.';
    this.notes.add('bad-value', this.key(name), `${cause}, so the benchmark is a draft. ${fix}`);
    return undefined;
  }

  lacksDate(): boolean {
    return this.hasBadDate || this.children.some((child) => child.lacksDate());
  }

  /** The map under a key, which is empty if there is none. */
  section(name: string): Section {
    return this.child(this.take(name), this.key(name));
  }

  list(name: string): Section[] {
    const value = this.take(name) ?? [];
    if (Array.isArray(value))
      return value.map((item, at) => this.child(item, `${this.key(name)}[${at}]`));
    this.reject(name, 'a list');
    return [];
  }

  /** Notes every key, here and below, that has a value and was not read. */
  noteTheRest(): void {
    for (const [key, value] of this.values) {
      const name = String(key);
      if (this.read.has(name) || isEmpty(value)) continue;
      const reason = LEFT_KEYS.get(name);
      if (reason) this.notes.add('not-carried', this.key(name), reason);
      else this.notes.add('unknown-key', this.key(name), 'This key is unknown, and was left out.');
    }
    for (const child of this.children) child.noteTheRest();
  }

  private take(name: string): unknown {
    this.read.add(name);
    const value = this.values.get(name);
    return isEmpty(value) ? undefined : value;
  }

  private child(value: unknown, place: string): Section {
    if (value !== undefined && !(value instanceof Map))
      this.notes.add('bad-value', place, 'This is not a map of keys, and was left out.');
    const child = new Section(value instanceof Map ? value : new Map(), place, this.notes);
    this.children.push(child);
    return child;
  }

  private reject(name: string, expected: string): void {
    this.notes.add('bad-value', this.key(name), `This is not ${expected}, so it was not taken.`);
  }
}

/** Sorts sections by a number that each may have. Those without it keep their order. */
export const sortedBy = (sections: Section[], name: string): Section[] =>
  sections
    .map((section, at) => ({ section, place: section.count(name) ?? at }))
    .sort((a, b) => a.place - b.place)
    .map(({ section }) => section);
