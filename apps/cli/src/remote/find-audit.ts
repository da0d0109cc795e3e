import { auditedVersion, dataOf, type Api, type AuditParams } from '@holdout/client';

/** The request parameters for the audit of the version that was named, or of the default one. */
export async function findAudit(
  api: Api,
  slug: string,
  options: { phase?: string; version?: number },
): Promise<AuditParams> {
  const params = { path: { slug }, query: { phase: options.phase } };
  const { phase, versions } = await dataOf(
    api.GET('/api/v1/benchmarks/{slug}/versions', { params }),
  );
  const version = options.version ?? (auditedVersion(versions) ?? versions[0]).version;
  return { path: { slug, version }, query: { phase } };
}
