import type { ReactNode } from 'react';

const DAY = { year: 'numeric', month: 'short', day: 'numeric' } as const;
const MINUTE = { ...DAY, hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;

const spell = (at: string, options: Intl.DateTimeFormatOptions): string =>
  new Date(at).toLocaleString('en-GB', options);

export const day = (at: string): string => spell(at, DAY);

interface Props {
  at: string;
  dayOnly?: boolean;
  seconds?: boolean;
}

/** A time in the reader's time zone. */
export function Time({ at, dayOnly, seconds }: Props): ReactNode {
  const exact = spell(at, {
    ...MINUTE,
    ...(seconds && { second: '2-digit' }),
    timeZoneName: 'short',
  });
  return (
    <time dateTime={at} title={exact}>
      {dayOnly ? day(at) : exact}
    </time>
  );
}

/** A deadline in the reader's time zone, in UTC and anywhere on Earth, which is UTC−12. */
export function Deadline({ at }: { at: string }): ReactNode {
  return (
    <>
      <Time at={at} />
      <small className="aside">
        {new Date(at).getTimezoneOffset() !== 0 &&
          `${spell(at, { ...MINUTE, timeZone: 'UTC' })} UTC · `}
        {spell(at, { ...MINUTE, timeZone: 'Etc/GMT+12' })} AoE
      </small>
    </>
  );
}
