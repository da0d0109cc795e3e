import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { count } from '../ui/format.js';
import { Time } from '../ui/time.js';

type Team = Pick<Schemas['TeamDetails'], 'grants'>;

/** A team's extra quota and extensions, a line for each phase. */
export function Grants({ grants = [] }: Team): ReactNode {
  const given = grants.filter(({ extraQuota, closes }) => extraQuota > 0 || closes);
  if (given.length === 0) return 'None';
  return given.map(({ phase, extraQuota, closes }) => (
    <div key={phase}>
      Phase {phase}: {extraQuota > 0 && `${count(extraQuota)} more on each limit`}
      {extraQuota > 0 && closes && ', and '}
      {closes && (
        <>
          an extension until <Time at={closes} />
        </>
      )}
    </div>
  ));
}
