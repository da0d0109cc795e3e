import { Fragment, type ReactNode } from 'react';

interface Props {
  facts: Record<string, ReactNode>;
  /** Facts whose terms a user chose, and which may repeat one of the others. */
  more?: (readonly [string, ReactNode])[];
}

/** Terms with their values. Those without a value are left out. */
export function Facts({ facts, more = [] }: Props): ReactNode {
  return (
    <dl className="facts">
      {[...Object.entries(facts), ...more]
        .filter(([, value]) => Boolean(value) || value === 0)
        .map(([term, value], at) => (
          <Fragment key={`${at} ${term}`}>
            <dt>{term}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
