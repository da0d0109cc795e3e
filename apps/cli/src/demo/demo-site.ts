import type { Api } from '@holdout/client';
import { describeProblem, type Problem } from '@holdout/formats';
import type { DataSource } from 'typeorm';

/** The running server that the demo fills. */
export interface DemoSite {
  url: string;
  db: DataSource;
  admin: Api;
  /** A folder for files on their way to the server. */
  scratch: string;
}

export function check({ status, problems }: { status: string; problems: Problem[] }): void {
  if (status === 'imported' || status === 'scored') return;
  throw new Error(problems[0] ? describeProblem(problems[0]) : `An upload ended as ${status}.`);
}
