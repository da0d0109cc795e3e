import { User } from '@holdout/backend';
import type { EntityManager } from 'typeorm';
import { isStartOfId } from '../../platform/http/schemas.js';
import { searchPattern } from '../../platform/http/search-pattern.js';
import type { UsersQuery } from './users.schemas.js';

/** Conditions on the user `u`. */
export const USER_KINDS: Record<NonNullable<UsersQuery['only']>, string> = {
  admins: 'u.is_admin',
  organisers: 'EXISTS (SELECT FROM organisers WHERE user_id = u.id)',
  unused: `u.status = 'active' AND u.password_hash IS NULL
    AND NOT EXISTS (SELECT FROM identities WHERE user_id = u.id)
    AND NOT EXISTS (SELECT FROM credentials WHERE user_id = u.id)
    AND NOT EXISTS (SELECT FROM submissions WHERE user_id = u.id)`,
};

/** An erased user's address is a placeholder, which nobody is shown. */
const MATCHES = `(u.name ~ :pattern OR (u.email ~ :pattern AND u.status <> 'erased')
  OR starts_with(CAST(u.id AS text), :id))`;

/** One page of the users that an admin looks for, and how many there are in all. */
export function findUsers(
  manager: EntityManager,
  { status, search, only, limit, offset }: UsersQuery,
): Promise<[User[], number]> {
  const users = manager.createQueryBuilder(User, 'u');
  if (status) users.andWhere({ status });
  if (only) users.andWhere(USER_KINDS[only]);
  if (search) {
    const id = isStartOfId(search) ? search.toLowerCase() : null;
    users.andWhere(MATCHES, { pattern: searchPattern(search), id });
  }
  return users
    .orderBy({ 'u.createdAt': 'ASC', 'u.email': 'ASC' })
    .offset(offset)
    .limit(limit)
    .getManyAndCount();
}
