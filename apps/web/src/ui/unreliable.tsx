import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { hasInterval } from './format.js';

export type MarkedScore =
  | (Pick<Schemas['Result']['score'], 'intervalUnreliable'> & { interval: number[] | null })
  | null
  | undefined;

/** Where there is no interval, there is nothing to mark. */
const reasonOf = (score: MarkedScore): string | undefined =>
  score?.interval && hasInterval({ interval: score.interval })
    ? score.intervalUnreliable?.message
    : undefined;

/** Stands before a score or an interval. An `UnreliableNote` on the same page explains it. */
export function UnreliableMark({ of }: { of: MarkedScore }): ReactNode {
  const reason = reasonOf(of);
  return (
    reason && (
      <span className="unreliable" role="img" aria-label="Unreliable interval" title={reason} />
    )
  );
}

/** What the marks on these scores mean. `children` say what follows from it on this page. */
export function UnreliableNote({
  of,
  children,
}: {
  of: MarkedScore[];
  children?: ReactNode;
}): ReactNode {
  const reasons = [...new Set(of.flatMap((score) => reasonOf(score) ?? []))];
  if (reasons.length === 0) return null;
  return (
    <p className="note warn">
      <strong>‡ Unreliable interval.</strong> {reasons.join(' ')} {children}
    </p>
  );
}
