import type { Schemas } from '@holdout/client';
import { counted } from '@holdout/formats';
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

const HAND_OVER =
  "Hand each link to its owner, who opens it or runs: holdout account redeem 'LINK'";

export function renderLinks(sent: Schemas['SentLink'][]): string {
  const rows = sent.flatMap(({ email, link }) => (link ? [[email, link]] : []));
  if (rows.length > 0) return `${listing(['Address', 'Link'], rows)}\n${HAND_OVER}`;
  return sent.length > 0 ? `${counted(sent.length, 'link')} will go by mail.` : '';
}
