import { counted, type ProblemList, quoteSome } from '@holdout/formats';
import { idOf, type TaskManifest } from '../../model/index.js';
import { explainChangedIds } from '../changed-ids.js';
import { cleanId, type IdLookup, idLookup } from '../ids.js';

const SHOWN = 5;

/** The first few ids of one kind, and how many there are. */
class IdSample {
  count = 0;
  line: number | undefined;
  readonly ids: string[] = [];

  add(id: string, line?: number): void {
    if (this.count++ < SHOWN) this.ids.push(id);
    this.line ??= line;
  }

  toString(): string {
    return quoteSome(this.ids, SHOWN, this.count);
  }
}

/** Matches a file's ids with the task's, and says what is unknown, repeated or missing. */
export class IdMatcher {
  private readonly placeOf: IdLookup;
  private readonly seen: Uint8Array;
  private readonly unknown = new IdSample();
  private readonly repeated = new IdSample();
  private matched = 0;

  constructor(private readonly task: TaskManifest) {
    this.placeOf = idLookup(task);
    this.seen = new Uint8Array(task.size);
  }

  /** The id's place in the manifest, or -1 if it has none or came before. */
  place(id: string, line?: number): number {
    const place = this.placeOf(id);
    if (place < 0 || this.seen[place]) {
      (place < 0 ? this.unknown : this.repeated).add(id, line);
      return -1;
    }
    this.seen[place] = 1;
    this.matched++;
    return place;
  }

  /** `rows` counts malformed rows too, whose ids were never seen. */
  report(problems: ProblemList, rows: number): void {
    const { task, unknown, repeated, matched } = this;
    const range = `0 to ${task.size - 1}`;
    const isShifted =
      !task.ids &&
      !this.seen[0] &&
      matched === task.size - 1 &&
      rows === task.size &&
      unknown.count === 1 &&
      cleanId(unknown.ids[0]) === String(task.size);
    if (isShifted) {
      const message = `The ids run from 1 to ${task.size}, but must run from ${range}. Subtract 1 from each.`;
      problems.addForFile('ids-from-one', message);
      return;
    }

    if (unknown.count > 0) {
      const due = task.ids
        ? `Its ids are such as ${quoteSome(task.ids.slice(0, 2))}`
        : `Its ids are the rows' positions, ${range}`;
      const message = `${task.name} does not have ${counted(unknown.count, 'id')} of this file: ${String(unknown)}. ${due}.${explainChangedIds(unknown.ids, task)}`;
      problems.addForFile('unknown-ids', message, unknown.line);
    }
    if (repeated.count > 0) {
      const message = `An earlier id is repeated in ${counted(repeated.count, 'row')}: ${String(repeated)}. Give each id one prediction.`;
      problems.addForFile('repeated-ids', message, repeated.line);
    }
    const malformed = rows - matched - unknown.count - repeated.count;
    if (matched + malformed < task.size) {
      const missing = new IdSample();
      this.seen.forEach((isSeen, place) => {
        if (!isSeen) missing.add(idOf(task, place));
      });
      const message = `There is no prediction for ${counted(missing.count)} of ${task.name}'s ${counted(task.size, 'id')}: ${String(missing)}. Every id needs one.`;
      problems.addForFile('missing-ids', message);
    }
  }
}
