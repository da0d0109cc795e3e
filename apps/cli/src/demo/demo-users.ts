import { Credential, issueCredential, User } from '@holdout/backend';
import { dataOf } from '@holdout/client';
import type { DemoSite } from './demo-site.js';

const TOKEN_NAME = 'Filling the demo';

/** No mail reaches `.invalid`, so such an address counts as confirmed only if an admin made it. */
export const addressOf = (team: string): string =>
  `${team.toLowerCase().replaceAll(' ', '-')}@synthetic.invalid`;

/** The one member of each synthetic team, made when first needed. */
export class DemoUsers {
  private readonly tokens = new Map<string, Promise<string>>();
  private readonly issued: string[] = [];

  constructor(private readonly site: DemoSite) {}

  tokenOf(team: string): Promise<string> {
    const token = this.tokens.get(team) ?? this.signIn(team);
    this.tokens.set(team, token);
    return token;
  }

  async signOut(): Promise<void> {
    for (const id of this.issued) await this.site.db.manager.delete(Credential, id);
  }

  private async signIn(team: string): Promise<string> {
    const { db, admin } = this.site;
    const body = { email: addressOf(team), name: `Synthetic ${team}` };
    const user =
      (await db.manager.findOneBy(User, { email: body.email, emailConfirmed: true })) ??
      (await dataOf(admin.POST('/api/v1/users', { body })));
    const token = { userId: user.id, kind: 'token' as const, name: TOKEN_NAME, days: 1 };
    const { credential, secret } = await issueCredential(db.manager, token);
    this.issued.push(credential.id);
    return secret;
  }
}
