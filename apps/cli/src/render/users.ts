import type { Schemas } from '@holdout/client';
import { listing } from './table.js';

export const renderUsers = (users: Schemas['User'][], total?: number): string =>
  listing(
    ['Name', 'Address', 'Status', 'Id'],
    users.map(({ id, name, email, emailConfirmed, status, isAdmin }) => [
      name,
      emailConfirmed ? email : `${email} (unconfirmed)`,
      isAdmin ? `${status}, admin` : status,
      id,
    ]),
    total,
  );
