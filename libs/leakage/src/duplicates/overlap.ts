import type { Reason, TaskReport } from '../report.js';
import type { IndexedSplit } from './indexed-split.js';
import type { LabelSpan } from './label-rule.js';
import { type Copies, EXACT, type Findings, rank, toMatch } from './matches.js';
import { isShort, type Row, spellingOf } from './rows.js';
import type { Hit } from './text-index.js';

interface StreamedCopies extends Copies {
  /** How many match lists hold it. It is dropped at 0, so memory does not grow with the stream. */
  holders: number;
}

/** The streamed rows that match one text of the index. */
interface TextMatches {
  best: { hit: Hit; other: StreamedCopies }[];
  labels: LabelSpan;
  near: boolean;
  /** The spelling of one row that equals it once normalised, and whether there are other spellings. */
  equal?: string;
  severalEqual: boolean;
  /** Whether the text is short, once that is known. */
  short?: boolean;
}

/** The rows of an indexed split that occur in a streamed one. */
export class Overlap {
  private readonly found = new Map<number, TextMatches>();
  private readonly kept = new Map<string, StreamedCopies>();

  constructor(private readonly split: IndexedSplit) {
    split.index.refill();
  }

  visit({ example, fields, spelling }: Row): void {
    const { labels } = this.split.settings;
    const known = this.kept.get(spelling);
    const other = known ?? { first: example, spelling, count: 0, labels: undefined, holders: 0 };
    const before = other.labels;
    other.count++;
    other.labels = labels.widen(before, example.label);
    if (known && other.labels === before) return;

    for (const hit of this.split.search(fields)) {
      let found = this.found.get(hit.text);
      if (!found) {
        found = { best: [], labels: undefined, near: false, equal: undefined, severalEqual: false };
        this.found.set(hit.text, found);
      }
      found.labels = labels.widen(found.labels, example.label);
      if (!hit.equal) found.near = true;
      else if ((found.equal ??= spelling) !== spelling) found.severalEqual = true;
      if (!known) this.list(found, hit, other);
    }
    if (known) return;
    // An exact match is always kept, even if no list holds it.
    if (this.split.spellings.has(spelling)) other.holders++;
    if (other.holders > 0) this.kept.set(spelling, other);
  }

  finish(): Findings & { flags: TaskReport['flags'] } {
    const { labels, matchesPerRow, reader } = this.split.settings;
    const findings: Findings = { matches: [], rows: [], conflicts: [] };
    const flags: TaskReport['flags'] = [];
    this.split.forEachRow((example, text, position) => {
      const found = this.found.get(text);
      if (!found) return;
      findings.rows.push(position);
      if (labels.conflicts(found.labels, example.label)) findings.conflicts.push(position);

      const short = (found.short ??= isShort(reader.keysOf(example)));
      const same = this.kept.get(spellingOf(example));
      const rest = found.best.filter(({ other }) => other !== same);
      const listed = same ? [{ other: same, hit: EXACT }, ...rest] : rest;
      for (const { other, hit } of listed.slice(0, matchesPerRow)) {
        findings.matches.push(toMatch(example, other, hit, short, labels));
      }

      const flag = (reason: Reason): number => flags.push({ id: example.id, reason });
      if (same) flag('exact');
      if (found.severalEqual || (found.equal && !same)) flag('normalised');
      if (found.near) flag(short ? 'possible' : 'near');
    });
    return { ...findings, flags };
  }

  private list({ best }: TextMatches, hit: Hit, other: StreamedCopies): void {
    const { matchesPerRow } = this.split.settings;
    const at = best.findLastIndex((entry) => rank(entry.hit) >= rank(hit)) + 1;
    if (at >= matchesPerRow) return;
    best.splice(at, 0, { hit, other });
    other.holders++;
    const dropped = best.length > matchesPerRow ? best.pop()?.other : undefined;
    if (dropped && --dropped.holders === 0) this.kept.delete(dropped.spelling);
  }
}
