import { printable, type Problem } from '@holdout/formats';

const MOST_NOTES = 500;

export type NoteCode =
  | 'not-carried'
  | 'unknown-key'
  | 'bad-value'
  | 'missing-file'
  | 'unused-file'
  | 'takes-code'
  | 'hidden-results'
  | 'shared-labels'
  | 'gold-download'
  | 'no-rows'
  | 'changed';

/** What a conversion could not carry over as it was, key by key. */
export class Notes {
  private readonly notes = new Map<string, Problem>();

  constructor(private readonly file: string) {}

  add(code: NoteCode, key: string, text: string): void {
    const message = printable(`${key.slice(0, 200)}: ${text}`);
    this.notes.set(message, { code, file: this.file, message });
  }

  /** Those that need a decision come before settings that merely have no counterpart. */
  list(): Problem[] {
    const rank = ({ code }: Problem): number =>
      ['not-carried', 'unknown-key', 'unused-file'].indexOf(code);
    const all = [...this.notes.values()].sort((a, b) => rank(a) - rank(b));
    if (all.length <= MOST_NOTES) return all;
    const message = `There are ${all.length - MOST_NOTES} more notes, which are not listed.`;
    return [...all.slice(0, MOST_NOTES), { code: 'not-carried', file: this.file, message }];
  }
}
