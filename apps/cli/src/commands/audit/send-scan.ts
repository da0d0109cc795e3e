import { isDeepStrictEqual } from 'node:util';
import type { Definition, Manifest } from '@holdout/benchmark';
import { dataOf, LEAKAGE } from '@holdout/client';
import type { Contamination } from '@holdout/leakage';
import { connect } from '../../remote/connect.js';
import { findAudit } from '../../remote/find-audit.js';
import { retrying } from '../../remote/retry.js';
import { CliError, progress } from '../../terminal/output.js';
import type { LocalAudit } from './local-audit.js';

export interface ScanSender {
  /** Refuses tasks whose ids would mean other examples on the site. */
  check: (tasks: Manifest['tasks']) => void;
  /** Sends the flagged ids and nothing else. A refusal is a warning, so that the report is not lost. */
  send: (audit: LocalAudit) => Promise<void>;
}

/** Finds out before a scan, which may take hours, whether the site will take it. */
export async function scanSender(
  { slug, canary }: Pick<Definition, 'slug' | 'canary'>,
  phase: string,
  corpus: string,
): Promise<ScanSender> {
  const api = connect();
  const params = await findAudit(api, slug, { phase });
  const ofSite = { params: { path: { slug }, query: { phase } } };
  const manifest = await dataOf(api.GET('/api/v1/benchmarks/{slug}/manifest', ofSite));
  const site = await dataOf(api.GET('/api/v1/benchmarks/{slug}', { params: { path: { slug } } }));
  const refuse = (cause: string): never => {
    const fix = 'Scan with the files that the live version was pushed with.';
    throw new CliError('other-test-set', `${cause} ${fix}`);
  };
  if (site.canary !== canary) refuse("The definition's canary is not the site's.");

  const check: ScanSender['check'] = (tasks) => {
    for (const { name, size, ids } of tasks) {
      const live = manifest.tasks.find((task) => task.name === name);
      if (live?.size === size && isDeepStrictEqual(live.ids, ids)) continue;
      refuse(`The examples of ${name} here are not those on the site.`);
    }
  };
  const send: ScanSender['send'] = async (audit) => {
    const tasks = Object.entries(audit.tasks).flatMap(([name, { contamination, counts }]) => {
      // Skip a task with no example long enough to scan, or the site would show it as clean.
      if (!contamination || contamination.counts.tooShort === counts.testRows) return [];
      const ids = (wanted: keyof Omit<Contamination['counts'], 'tooShort'>): string[] =>
        contamination.matches.filter(({ reasons }) => reasons.includes(wanted)).map(({ id }) => id);
      return {
        name,
        overlap: ids('overlap'),
        contaminated: ids('contaminated'),
        possible: ids('possible'),
      };
    });
    const body = { corpus, canaryFound: Boolean(audit.corpus?.canary.found), tasks };
    try {
      await retrying(() => dataOf(api.PUT(`${LEAKAGE}/scans`, { params, body })));
      progress(`Sent the flagged ids to version ${params.path.version} of ${slug}.`);
    } catch (error) {
      const message = `The site did not take the flagged ids. ${(error as Error).message}`;
      audit.warnings.push({ code: 'not-sent', message });
      process.exitCode = 1;
    }
  };
  return { check, send };
}
