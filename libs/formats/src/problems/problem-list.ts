import type { Limits } from '../limits.js';
import type { Problem } from './problem.js';
import { counted } from './wording.js';

/** One that is costly to word can be a function, which is not called for a row that is only counted. */
type Message = string | (() => string);

const word = (message: Message): string => (typeof message === 'string' ? message : message());

/** The problems of one file. It keeps the first few and counts the rest. */
export class ProblemList {
  private readonly ofFile: Problem[] = [];
  private readonly ofRows: Problem[] = [];
  private count = 0;

  constructor(
    readonly file: string,
    private readonly limits: Limits,
  ) {}

  get isEmpty(): boolean {
    return this.count === 0;
  }

  /** A problem of the whole file. These come first, since they often explain the others. */
  addForFile(code: string, message: Message, line?: number): void {
    this.count++;
    this.ofFile.push({
      code,
      file: this.file,
      ...(line === undefined ? {} : { line }),
      message: word(message),
    });
  }

  addForRow(code: string, line: number, message: Message): void {
    this.count++;
    if (this.ofRows.length >= this.limits.problemsPerFile) return;
    this.ofRows.push({ code, file: this.file, line, message: word(message) });
  }

  toArray(): Problem[] {
    const listed = [...this.ofFile, ...this.ofRows].slice(0, this.limits.problemsPerFile);
    const rest = this.count - listed.length;
    if (rest === 0) return listed;
    const message = `This file has ${counted(rest, 'more problem')}. Fix those above and try again.`;
    return [...listed, { code: 'more-problems', file: this.file, message }];
  }
}
