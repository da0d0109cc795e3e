import type { ReactNode } from 'react';
import { AuditLog } from '../manage/audit-log.js';
import { Title } from '../ui/title.js';

export function Component(): ReactNode {
  return (
    <>
      <Title parts={['Audit log', 'Admin']} />
      <AuditLog />
    </>
  );
}
