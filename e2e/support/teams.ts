import { randomUUID } from 'node:crypto';
import { pushPets } from './pets.js';
import { ADMIN_TOKEN, type Site } from './site.js';

export interface Person {
  id: string;
  name: string;
  email: string;
  token: string;
}

export async function newPerson(site: Site, name = 'Test user'): Promise<Person> {
  const json = { name, email: `${randomUUID()}@example.org` };
  const created = await site.call('users', { token: ADMIN_TOKEN, json });
  expect(created.status).toBe(201);
  return created.body;
}

export const ADMIN = { token: ADMIN_TOKEN };

type Caller = Pick<Person, 'token'>;

/** A benchmark of pets, with its routes for teams. */
export class Contest {
  private constructor(
    private readonly site: Site,
    readonly slug: string,
  ) {}

  static async create(site: Site, keys = {}) {
    const slug = `pets-${randomUUID().slice(0, 8)}`;
    await pushPets(site, slug, keys);
    return new Contest(site, slug);
  }

  call(caller: Caller | undefined, method: string, path: string, json?: unknown) {
    return this.site.call(`benchmarks/${this.slug}/${path}`, {
      token: caller?.token,
      method,
      json,
    });
  }

  /** The body of a call that must succeed. */
  async ok(...args: Parameters<Contest['call']>) {
    const { status, body } = await this.call(...args);
    expect({ body, isOk: status < 300 }).toMatchObject({ isOk: true });
    return body;
  }

  async teamOf(member: Caller) {
    return (await this.ok(member, 'GET', 'team')).team;
  }

  async codeOf(member: Caller): Promise<string> {
    return (await this.ok(member, 'POST', 'team/code')).code;
  }

  /** Has the others join the team of the first, and returns it. */
  async unite(first: Caller, ...others: Caller[]) {
    const code = await this.codeOf(first);
    for (const other of others) await this.ok(other, 'POST', 'team/join', { code });
    return this.teamOf(first);
  }

  async teams() {
    return (await this.ok(ADMIN, 'GET', 'teams?limit=1000')).teams;
  }
}
