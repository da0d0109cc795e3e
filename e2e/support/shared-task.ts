import { randomUUID } from 'node:crypto';
import type { Definition, PhaseSpec } from '../../libs/rules/test/world.js';
import { ladderBenchmark, predictions, type Variant } from './ladder.js';
import { eventually } from './processes.js';
import { form, type Site } from './site.js';
import { ADMIN } from './teams.js';

export type Caller = { token: string } | undefined;
export type Reply = Awaited<ReturnType<Site['call']>>;

export const codesOf = (notices: { code: string }[] = []) => notices.map(({ code }) => code);

/** The code of a refusal, or those of an accepted call's warnings. */
export const outcome = ({ status, body }: Reply) =>
  status < 300 ? codesOf(body.warnings) : (body.code as string);

export const queryOf = (values: object) =>
  Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${value}`)
    .join('&');

/** A board's rows as "entry by team", or null if it is sealed. */
export const rowsOf = ({ sealed, entries }: any): string[] | null =>
  sealed ? null : entries.map(({ name, team }) => `${name} by ${team.name}`);

interface Entry {
  query?: object;
  fields?: Record<string, string>;
  key?: string;
}

/** A benchmark of the ladder task on a real site, with a short way to each of its routes. */
export class SharedTask {
  constructor(
    readonly site: Site,
    readonly slug = `task-${randomUUID().slice(0, 8)}`,
    private readonly variant: Variant = {},
  ) {}

  static async create(site: Site, ...phases: PhaseSpec[]) {
    const task = new SharedTask(site);
    await task.pushed({ phases });
    return task;
  }

  /** A path is under the benchmark's, unless it starts with a slash. */
  call(caller: Caller, method: string, path: string, json?: unknown, headers = {}) {
    const full = path.startsWith('/') ? path.slice(1) : `benchmarks/${this.slug}/${path}`;
    return this.site.call(full.replace(/\/$/, ''), { token: caller?.token, method, json, headers });
  }

  /** The body of a call that must succeed. */
  async ok(...args: Parameters<SharedTask['call']>) {
    const { status, body } = await this.call(...args);
    if (status >= 300) throw new Error(`${args[1]} ${args[2]}: ${JSON.stringify(body)}`);
    return body;
  }

  read(path = '') {
    return this.ok(ADMIN, 'GET', path);
  }

  /** Returns the finished import. */
  async push(short: Definition, query = {}, { token } = ADMIN) {
    const { definition, files } = ladderBenchmark(this.slug, short, this.variant);
    const path = `benchmarks/${this.slug}/imports?${queryOf(query)}`;
    const accepted = await this.site.call(path, { token, body: form({ definition }, files) });
    expect(accepted).toMatchObject({ status: 202 });
    return this.read(`/imports/${accepted.body.id}?wait=60`);
  }

  async pushed(...args: Parameters<SharedTask['push']>) {
    const done = await this.push(...args);
    expect(done).toMatchObject({ status: 'imported', problems: [] });
    return done;
  }

  /** Returns the refusal, or the submission once it is scored. */
  async send({ token }: Caller, name: string, skill: number, { query, fields, key }: Entry = {}) {
    const reply = await this.site.upload(token, this.slug, predictions(skill), {
      query: `?${queryOf(query ?? {})}`,
      fields: { name, ...fields },
      headers: key ? { 'idempotency-key': key } : {},
    });
    if (reply.status >= 300) return reply;
    return this.call({ token }, 'GET', `/submissions/${reply.body.id}?wait=60`);
  }

  async submit(...args: Parameters<SharedTask['send']>) {
    const { body } = await this.send(...args);
    expect(body).toMatchObject({ status: 'scored' });
    return body;
  }

  change(caller: Caller, { id }: { id: string }, json: object) {
    return this.call(caller, 'PATCH', `/submissions/${id}`, json);
  }

  disqualify({ id }: { id: string }, reason: string | null = 'A copy', caller = ADMIN) {
    const path = `/submissions/${id}/disqualification`;
    return reason ? this.call(caller, 'PUT', path, { reason }) : this.call(caller, 'DELETE', path);
  }

  async join(joiner: Caller, host: Caller) {
    const { code } = await this.ok(host, 'POST', 'team/code');
    return this.call(joiner, 'POST', 'team/join', { code });
  }

  async teamOf(member: Caller) {
    return (await this.ok(member, 'GET', 'team')).team;
  }

  async grant(member: Caller, json: object) {
    return this.ok(ADMIN, 'PUT', `teams/${(await this.teamOf(member)).id}/extension`, json);
  }

  /** Returns the refusal, or the reveal once it is done. */
  async reveal(query = {}, caller = ADMIN) {
    const reply = await this.call(caller, 'POST', `reveals?${queryOf(query)}`);
    if (reply.status >= 300) return reply;
    return this.call(caller, 'GET', `reveals/${reply.body.id}?wait=60`);
  }

  /** Waits until every entry is scored on every version. */
  async rescored(phase?: string) {
    await eventually(async () => {
      const { versions } = await this.read(`versions?${queryOf({ phase })}`);
      return versions.every(({ waiting }) => waiting === 0);
    });
  }

  async switchTo(version: number, phase?: string, caller = ADMIN) {
    await this.rescored(phase);
    return this.call(caller, 'POST', `versions/${version}/switch?${queryOf({ phase })}`);
  }

  /** As the public sees it. */
  async board(query = {}) {
    return rowsOf(await this.ok(undefined, 'GET', `leaderboard?${queryOf(query)}`));
  }

  async phase(name = 'test') {
    return (await this.read()).phases.find((phase) => phase.name === name);
  }

  /** Oldest first. */
  async log() {
    return (await this.read('audit-log?limit=1000')).events.toReversed();
  }

  async revealedByClock(name?: string) {
    await eventually(async () => (await this.phase(name)).reveal.count > 0);
  }
}
