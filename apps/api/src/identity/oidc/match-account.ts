import { Delivery, Identity, PLACEHOLDER_ADDRESS, User, type Config } from '@holdout/backend';
import { Not, type EntityManager } from 'typeorm';
import { ApiError } from '../../platform/http/api-error.js';
import { displayName, emailAddress } from '../../platform/http/schemas.js';
import { statusOfNewcomer } from '../auth/accounts.service.js';
import { confirmAddress, findLink, IN_GOOD_STANDING, spendLink } from '../auth/links.js';
import { handToOwner, insertUser } from '../users/user-rows.js';
import type { Applicant, Intent } from './oidc.schemas.js';
import type { Claims } from './provider.js';

// An identity joins an account that exists only with proof of that account's address: the provider
// has verified it, or the same browser holds a link to the account. A link alone links nothing, or
// a stranger could give your address and wait for you to open the mail.

export const identityIn = ({ iss, sub }: Claims): Pick<Identity, 'issuer' | 'subject'> => ({
  issuer: iss,
  subject: sub,
});

function verifiedAddress({ email, email_verified: verified }: Claims): string | undefined {
  // Some providers send the flag as text.
  if (verified !== true && verified !== 'true') return undefined;
  // In lower case, the Kelvin sign is a k, and the address is someone else's.
  if (/\P{ASCII}/u.test(String(email))) return undefined;
  const { data: address } = emailAddress.safeParse(email);
  return address === PLACEHOLDER_ADDRESS ? undefined : address;
}

/** No one has been let into it, so its identity may still move, as after a mistyped address. */
const isApplication = ({ status, emailConfirmed }: User): boolean =>
  status === 'pending' && !emailConfirmed;

/** The user's other identity at the same provider. */
const rivalOf = (userId: string, { iss, sub }: Claims): object => ({
  userId,
  issuer: iss,
  subject: Not(sub),
});

async function attach(manager: EntityManager, claims: Claims, userId: string): Promise<User> {
  await manager.upsert(Identity, { ...identityIn(claims), userId }, ['issuer', 'subject']);
  return manager.findOneByOrFail(User, { id: userId });
}

/** The account of whoever the provider sent. Null while the address that they gave is unproven. */
export async function matchAccount(
  manager: EntityManager,
  config: Config,
  claims: Claims,
  { link, applicant }: Intent,
): Promise<User | null> {
  const found = await manager.find(Identity, {
    where: identityIn(claims),
    relations: { user: true },
  });
  const known = found.at(0)?.user;
  if (link) return byLink(manager, config, claims, link.secret, known);
  if (known && !isApplication(known)) return known;
  const verified = verifiedAddress(claims);
  if (verified) return byVerifiedAddress(manager, config, claims, verified);
  if (applicant) await apply(manager, config, claims, applicant);
  if (applicant ?? known) return null;
  const detail =
    'The provider has not verified your address. Give one on the web site, at /provider.';
  throw new ApiError(403, 'unverified-address', detail);
}

async function byVerifiedAddress(
  manager: EntityManager,
  config: Config,
  claims: Claims,
  email: string,
): Promise<User> {
  const name = displayName.safeParse(claims.name).data ?? 'Unnamed';
  if (!(await manager.existsBy(User, { email }))) {
    const status = statusOfNewcomer(config);
    await insertUser(manager, { email, name, status, emailConfirmed: true });
  }
  const { id: userId, emailConfirmed } = await manager.findOneByOrFail(User, { email });
  if (!emailConfirmed) {
    await handToOwner(manager, userId);
    await confirmAddress(manager, config, userId);
    await manager.update(User, userId, { name });
  }
  // Institutions give a former member's address to a new one.
  if (await manager.existsBy(Identity, rivalOf(userId, claims))) {
    const detail =
      "Someone else at the provider has an account with your address. Ask the site's admin.";
    throw new ApiError(409, 'email-taken', detail);
  }
  return attach(manager, claims, userId);
}

/** A link could set the account's password, so it may as well choose its identity. */
async function byLink(
  manager: EntityManager,
  config: Config,
  claims: Claims,
  secret: string,
  known: User | undefined,
): Promise<User> {
  const link = await findLink(manager, secret);
  const { userId, user } = link;
  const isLinked = known?.id === userId;
  if (known && !isLinked && !isApplication(known)) {
    const detail =
      'Your identity at the provider is linked to another account. Unlink it there first.';
    throw new ApiError(409, 'identity-taken', detail);
  }
  const rival = rivalOf(userId, claims);
  const isHolder = isLinked || (user.emailConfirmed && !(await manager.existsBy(Identity, rival)));
  await spendLink(manager, config, link, isHolder);
  await manager.delete(Identity, rival);
  // The name was chosen by someone who may not own the address.
  const name = displayName.safeParse(claims.name).data;
  if (name && !isHolder && !user.emailConfirmed) await manager.update(User, userId, { name });
  return attach(manager, claims, userId);
}

/** Makes an account that waits, if the address has none, and mails a link. The outcome does not say which. */
async function apply(
  manager: EntityManager,
  { signUp, mail }: Config,
  claims: Claims,
  { email, name }: Applicant,
): Promise<void> {
  if (email === PLACEHOLDER_ADDRESS) return;
  const row = { email, name, status: 'pending', emailConfirmed: false } as const;
  const made = signUp !== 'closed' && (await insertUser(manager, row));
  if (made) await attach(manager, claims, made.id);
  const user = await manager.findOneBy(User, { email, ...IN_GOOD_STANDING });
  if (user && mail) await manager.insert(Delivery, { userId: user.id, purpose: 'provider' });
}
