import { reasonOf, withoutCredentials } from '@holdout/backend';

export const PATIENCE_MS = 5000;

export interface Verdict {
  status: 'ok' | 'warning' | 'failure' | 'skipped';
  detail: string;
  fix?: string;
}

export const ok = (detail: string): Verdict => ({ status: 'ok', detail });
export const skipped = (detail: string): Verdict => ({ status: 'skipped', detail });
export const warning = (detail: string, fix: string): Verdict => ({
  status: 'warning',
  detail,
  fix,
});
export const failure = (detail: string, fix: string): Verdict => ({
  status: 'failure',
  detail,
  fix,
});

/** The findings so far. A check that throws is a failure, and the next one still runs. */
export class Examination {
  readonly checks: ({ name: string } & Verdict)[] = [];

  async check(
    name: string,
    look: () => Verdict | Promise<Verdict>,
    fix = 'Mend what failed above, and run this again.',
  ): Promise<Verdict['status']> {
    let verdict: Verdict;
    try {
      verdict = await look();
    } catch (error) {
      verdict = failure(`${withoutCredentials(reasonOf(error))?.replace(/\.$/, '')}.`, fix);
    }
    this.note(name, verdict);
    return verdict.status;
  }

  note(name: string, verdict: Verdict): void {
    this.checks.push({ name, ...verdict });
  }
}
