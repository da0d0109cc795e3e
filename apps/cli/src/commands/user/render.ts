import type { Schemas } from '@holdout/client';
import { listing } from '../../terminal/table.js';

export const renderUsers = (users: Schemas['User'][], total?: number): string =>
  listing(
    ['Name', 'Address', 'Status', 'Id'],
    users.map(({ id, name, email, emailConfirmed, status, isAdmin, mayPushPrograms }) => [
      name,
      emailConfirmed ? email : `${email} (unconfirmed)`,
      isAdmin ? `${status}, admin` : `${status}${mayPushPrograms ? ', may push programs' : ''}`,
      id,
    ]),
    total,
  );
