import type { ReactNode } from 'react';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { Title } from '../ui/title.js';
import { AuditLog } from './audit-log.js';

export function Component(): ReactNode {
  const { slug, title } = useBenchmark();
  return (
    <>
      <Title parts={['Audit log', title]} />
      <AuditLog slug={slug} />
    </>
  );
}
