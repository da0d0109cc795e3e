import { dataOf } from '@holdout/client';
import type { Contamination } from '@holdout/leakage';
import { progress } from '../output.js';
import { connect } from '../remote/connect.js';
import { findAudit, LEAKAGE } from '../remote/find-audit.js';
import { retrying } from '../remote/retry.js';
import type { LocalAudit } from './local-audit.js';

/**
 * Finds out before a scan, which may take hours, whether the site will take it. What it returns sends
 * the flagged ids and nothing else. A refusal then becomes a warning, so that the report is not lost.
 */
export async function scanSender(
  slug: string,
  phase: string,
  corpus: string,
): Promise<(audit: LocalAudit) => Promise<void>> {
  const api = connect();
  const params = await findAudit(api, slug, { phase });
  return async (audit) => {
    const tasks = Object.entries(audit.tasks).flatMap(([name, { contamination }]) => {
      if (!contamination) return [];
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
}
