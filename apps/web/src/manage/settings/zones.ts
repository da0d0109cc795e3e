/** A moment as a definition writes it, and as the clocks of a time zone show it. */

export type Zone = 'own' | 'UTC' | 'AoE';

export interface Clock {
  /** Such as 2027-03-15. */
  day: string;
  /** Such as 23:59:59. */
  time: string;
}

const MINUTE_MS = 60_000;

/** Minutes ahead of UTC. In the reader's own zone that depends on the date. */
const offsetOf = (zone: Zone, date: Date): number =>
  ({ own: -Math.round(date.getTimezoneOffset()), UTC: 0, AoE: -12 * 60 })[zone];

/** Undefined if the text is not a date with a time and a zone. */
export function momentOf(written: string): Date | undefined {
  const parts = /^(\d{4}-\d\d-\d\d)[T ]([\d:.]+) ?(Z|[+-]\d\d:\d\d)$/.exec(
    written.trim().toUpperCase(),
  );
  const date = parts && new Date(`${parts[1]}T${parts[2]}${parts[3]}`);
  return date && !Number.isNaN(date.getTime()) ? date : undefined;
}

export function clockOf(moment: Date, zone: Zone): Clock {
  const shifted = new Date(moment.getTime() + offsetOf(zone, moment) * MINUTE_MS).toISOString();
  return { day: shifted.slice(0, 10), time: shifted.slice(11, 19) };
}

export function writtenOf({ day, time }: Clock, zone: Zone): string {
  const local = `${day}T${time.length === 5 ? `${time}:00` : time}`;
  const offset = offsetOf(zone, new Date(local));
  if (offset === 0) return `${local}Z`;
  const hours = new Date(Math.abs(offset) * MINUTE_MS).toISOString().slice(11, 16);
  return `${local}${offset < 0 ? '-' : '+'}${hours}`;
}

/** The zone that a definition's author seems to think in. */
export const zoneOf = (written = ''): Zone =>
  written.endsWith('-12:00') ? 'AoE' : /z$/i.test(written) ? 'UTC' : 'own';
