import { randomUUID } from 'node:crypto';
import { Child, freePort, holdout, startHoldout, temporaryFolder, type Env } from './processes.js';
import { copyEmptyDatabase, startPostgres, startRedis } from './services.js';

const STACKS = ['embedded', 'postgres', 'redis'];

/** `redis` is PostgreSQL with Redis, and API and worker as separate processes. */
export const stack = process.env.HOLDOUT_TEST_STACK ?? 'embedded';
if (!STACKS.includes(stack)) throw new Error(`HOLDOUT_TEST_STACK is one of ${STACKS.join(', ')}`);

export const ADMIN_TOKEN = 'token-of-the-admin-in-tests';

/** For tests that would otherwise wait out a lease or a worker's next poll. */
export const SHORT_TIMINGS = { HOLDOUT_LEASE_SECONDS: '8', HOLDOUT_POLL_MS: '250' };

type Files = Record<string, string | Uint8Array>;

interface Call {
  token?: string;
  method?: string;
  headers?: Record<string, string>;
  json?: unknown;
  body?: FormData | string;
}

/** A real server on loopback, used as its users use it. */
export class Site {
  processes: Record<string, Child> = {};
  redis?: Awaited<ReturnType<typeof startRedis>>;
  private readonly started: Child[] = [];

  constructor(
    readonly env: Env,
    readonly url: string,
  ) {}

  static async create(env: Env = {}) {
    const port = env.PORT ?? (await freePort());
    const base = { PORT: String(port), HOLDOUT_DATA: temporaryFolder() };
    const site = new Site(
      { ...base, HOLDOUT_ADMIN_TOKEN: ADMIN_TOKEN, ...env },
      `http://127.0.0.1:${port}`,
    );
    if (stack === 'embedded') {
      copyEmptyDatabase(base.HOLDOUT_DATA);
    } else {
      site.env.DATABASE_URL ??= await startPostgres();
      site.env.HOLDOUT_SECRET = 'secret-of-the-site-in-tests';
    }
    if (stack === 'redis') {
      site.redis = await startRedis();
      site.env.REDIS_URL = site.redis.url;
    }
    await site.start();
    return site;
  }

  async start(verbs = stack === 'redis' ? ['api', 'worker'] : ['serve']) {
    for (const verb of verbs) {
      this.processes[verb] = startHoldout([verb], this.env);
      this.started.push(this.processes[verb]);
    }
    await Promise.all(verbs.map((verb) => this.processes[verb].prints(/listening at|is ready/)));
  }

  /** Returns the exit codes. */
  stop(signal?: NodeJS.Signals) {
    return Promise.all(Object.values(this.processes).map((child) => child.stop(signal)));
  }

  /** Starts the API again, with these variables changed. */
  async reconfigure(env: Env) {
    const verb = stack === 'redis' ? 'api' : 'serve';
    await this.processes[verb].stop();
    Object.assign(this.env, env);
    await this.start([verb]);
  }

  get worker() {
    return this.processes.worker ?? this.processes.serve;
  }

  /** All that its processes have ever printed. */
  get output() {
    return this.started.map(({ stdout, stderr }) => stdout + stderr).join('');
  }

  cli(token: string | undefined, ...args: string[]) {
    return holdout(args, { HOLDOUT_URL: this.url, HOLDOUT_TOKEN: token });
  }

  /** A path without a leading slash is under /api/v1. */
  async call(path: string, { token, method, headers, json, body }: Call = {}) {
    const content = json === undefined ? body : JSON.stringify(json);
    const response = await fetch(new URL(path, `${this.url}/api/v1/`), {
      method: method ?? (content === undefined ? 'GET' : 'POST'),
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(json !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: content,
    });
    const text = await response.text();
    const isJson = text && response.headers.get('content-type')?.includes('json');
    const { status } = response;
    return { status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined };
  }

  /** Creates a user and returns their token. */
  async user(name = 'Test team'): Promise<string> {
    const json = { name, email: `${randomUUID()}@example.org` };
    const created = await this.call('users', { token: ADMIN_TOKEN, json });
    expect(created.status).toBe(201);
    return created.body.token;
  }

  /** Pushes a definition with its gold files, and returns the finished import. */
  async push(definition: { slug: string }, gold: Files, token = ADMIN_TOKEN) {
    const body = form({ definition: JSON.stringify(definition) }, gold);
    const accepted = await this.call(`benchmarks/${definition.slug}/imports`, { token, body });
    expect(accepted).toMatchObject({ status: 202 });
    return (await this.call(`imports/${accepted.body.id}?wait=60`, { token })).body;
  }

  upload(
    token: string,
    slug: string,
    files: Files,
    { query = '', headers = {}, fields = {} } = {},
  ) {
    const body = form({ name: 'entry', ...fields }, files);
    return this.call(`benchmarks/${slug}/submissions${query}`, { token, headers, body });
  }

  async final(id: string, token = ADMIN_TOKEN) {
    return (await this.call(`submissions/${id}?wait=90`, { token })).body;
  }

  /** Uploads, and returns the submission once it has a final status. */
  async submit(...args: Parameters<Site['upload']>) {
    const accepted = await this.upload(...args);
    expect(accepted).toMatchObject({ status: 202 });
    return this.final(accepted.body.id, args[0]);
  }

  async board(slug: string, query = '') {
    return (await this.call(`benchmarks/${slug}/leaderboard${query}`)).body;
  }
}

export function form(fields: Record<string, string>, files: Files) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) data.append(name, value);
  for (const [name, content] of Object.entries(files))
    data.append('file', new Blob([content]), name);
  return data;
}
