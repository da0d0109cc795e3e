import createClient, { type Client } from 'openapi-fetch';
import { ApiProblem } from './api-problem.js';
import type { components, operations, paths } from './generated/api.js';

export { ApiProblem };

export type Api = Client<paths>;
export type Schemas = components['schemas'];
type Version = Schemas['VersionList']['versions'][number];

export type Query<Name extends keyof operations> = NonNullable<
  operations[Name]['parameters']['query']
>;

export function createApi(
  baseUrl: string,
  token?: string,
  fetch?: (request: Request) => Promise<Response>,
): Api {
  return createClient<paths>({
    baseUrl,
    fetch,
    headers: token ? { authorization: `Bearer ${token}` } : {},
  });
}

/** What the error pages of a reverse proxy mean. */
const PROXY_PAGES: Record<number, string | undefined> = {
  413: 'The proxy in front of the site answered 413: this is more than it lets through. Compress the files, or ask the admin to raise its limit (client_max_body_size in nginx).',
  502: 'The proxy in front of the site answered 502: Holdout is down or restarting. Try again in a minute, or tell the admin.',
  504: 'The proxy in front of the site answered 504: it stopped waiting for Holdout, which may still have done what you asked. If this goes on, ask the admin to raise its timeout (proxy_read_timeout in nginx).',
};

/** The data of a successful call. Anything else is thrown as an ApiProblem. */
export async function dataOf<Data>(
  call: Promise<{ data?: Data; error?: unknown; response: Response }>,
): Promise<Data> {
  const { data, error, response } = await call;
  if (data !== undefined) return data;
  if (error instanceof Object && 'code' in error && 'detail' in error) {
    throw new ApiProblem(error as Schemas['ProblemDocument']);
  }
  const { status, statusText: title, url } = response;
  const detail =
    PROXY_PAGES[status] ??
    `${url} answered ${status} ${title}, and not as Holdout does. Check the address, and any proxy in front of it.`;
  throw new ApiProblem({ type: 'about:blank', title, status, code: 'unexpected-response', detail });
}

/** Whether a submission, an import, a reveal or an audit has yet to get its final status. */
export const isUnfinished = (job?: { status: string } | null): boolean =>
  job?.status === 'queued' || job?.status === 'running';

/** The version whose audit is shown by default: the live one, or the one that it was cleaned from. */
export function auditedVersion(versions: Version[]): Version | undefined {
  const live = versions.find(({ isLive }) => isLive);
  return versions.find(({ version }) => version === live?.derivedFrom) ?? live;
}

export const LEAKAGE = '/api/v1/benchmarks/{slug}/versions/{version}/leakage';

/** Which version's audit a request is about. */
export interface AuditParams {
  path: { slug: string; version: number };
  query: { phase: string };
}
