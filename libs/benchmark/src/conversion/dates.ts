import * as z from 'zod';

const YEAR_FIRST = /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)(?<rest>.*)$/;
const MONTH_FIRST = /^(?<month>\d\d?)[-/.](?<day>\d\d?)[-/.](?<year>\d{4})(?<rest>.*)$/;
const TIME =
  /^(?:(?:T|\s+)(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?)?\s*(?:Z|UTC|GMT|([+-])(\d\d?)(?::?(\d\d))?)?$/i;

const two = (digits = '0'): string => digits.padStart(2, '0');

/** A bundle's date as a definition writes it. As on the platforms, it is midnight and UTC unless it says. */
export function instantOf(text: string): string | undefined {
  const date = (YEAR_FIRST.exec(text) ?? MONTH_FIRST.exec(text))?.groups;
  const time = date && TIME.exec(date.rest);
  if (!date || !time) return undefined;
  const [, hour, minute, second, sign, zoneHours, zoneMinutes] = time;
  const zone = sign ? `${sign}${two(zoneHours)}:${two(zoneMinutes)}` : 'Z';
  const day = `${date.year}-${two(date.month)}-${two(date.day)}`;
  const instant = `${day}T${two(hour)}:${two(minute)}:${two(second)}${zone.replace('+00:00', 'Z')}`;
  return z.iso.datetime({ offset: true }).safeParse(instant).data;
}
