import { dataOf, type Api } from '@holdout/client';

export const LEAKAGE = '/api/v1/benchmarks/{slug}/versions/{version}/leakage';

export interface AuditParams {
  path: { slug: string; version: number };
  query: { phase: string };
}

/** By default the live version's audit, or that of the version whose clean part is live. */
export async function findAudit(
  api: Api,
  slug: string,
  options: { phase?: string; version?: number },
): Promise<AuditParams> {
  const params = { path: { slug }, query: { phase: options.phase } };
  const { phase, versions } = await dataOf(
    api.GET('/api/v1/benchmarks/{slug}/versions', { params }),
  );
  const [live] = versions.filter(({ isLive }) => isLive);
  const usual = versions.find(({ version }) => version === live.derivedFrom) ?? live;
  return { path: { slug, version: options.version ?? usual.version }, query: { phase } };
}
