import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { AuditLog } from '../manage/audit-log.js';
import { Title } from '../ui/title.js';

export function Component(): ReactNode {
  const { purged } = (useLocation().state ?? {}) as { purged?: string };
  return (
    <>
      <Title parts={['Audit log', 'Admin']} />
      {purged && (
        <p className="note good" role="status">
          {purged}
        </p>
      )}
      <AuditLog />
    </>
  );
}
