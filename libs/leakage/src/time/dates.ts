import type { TaskExamples } from '@holdout/formats';

export type DateOrder = NonNullable<TaskExamples['dateOrder']>;

/** The time that a cell covers, in milliseconds: a whole day, if it names only the day. */
export interface Period {
  start: number;
  /** The first moment after it. */
  end: number;
  /** How many characters of an ISO 8601 timestamp the cell determines. */
  precision: number;
}

const MONTHS =
  'january february march april may june july august september october november december'.split(
    ' ',
  );
/** Hours east of UTC, for the names of RFC 2822. */
const ZONES: Record<string, number> = {
  ...{ z: 0, ut: 0, utc: 0, gmt: 0 },
  ...{ est: -5, edt: -4, cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7 },
};
const LONGEST_DATE = 80;
const MINUTE = 60_000;

const WEEKDAY = /^(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? /;
const CLOCK = new RegExp(
  String.raw`(?:t|,? (?:at )?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?(?: ?([ap])\.?m\.?)?` +
    String.raw`(?: ?(?:(?:gmt|utc)?([+-])(\d\d)(?::?([0-5]\d))?(?: \([a-z ]+\))?|(${Object.keys(ZONES).join('|')})))?(?= |$)`,
);
const DAYS = [
  /^(?<year>\d{4})(?:\.0)?$/,
  /^(?<year>\d{4})[-/](?<month>\d\d?)$/,
  /^(?<month>\d\d?)[-/](?<year>\d{4})$/,
  /^(?<year>(?:1[5-9]|20)\d\d)(?<month>\d\d)(?<day>\d\d)$/,
  /^(?<year>\d{4})[-/. ](?<month>\d\d?|[a-z]+)[-/. ](?<day>\d\d?)$/,
  /^(?:(?<day>\d\d?)(?:st|nd|rd|th|\.)?[-/ ](?:of )?)?(?<month>[a-z]+)\.?,?[-/ ](?<year>\d{4})$/,
  /^(?<month>[a-z]+)\.?[-/ ](?<day>\d\d?)(?:st|nd|rd|th)?,?[-/ ](?<year>\d{4})$/,
];
const EITHER_ORDER = /^(\d\d?)(?:[-/]|\. ?)(\d\d?)(?:[-/]|\. ?)(\d{4})$/;

const instant = (start: number): Period => ({ start, end: start + 1, precision: 24 });

/** Returns undefined if the cell is no date in that order. A time without a zone is in UTC. */
export function readDate(cell: string, order: DateOrder): Period | undefined {
  const text = cell.trim().toLowerCase().replace(/\s+/g, ' ');
  if (text.length > LONGEST_DATE) return undefined;
  if (/^\d{9,10}(\.\d+)?$/.test(text)) return instant(Math.round(1000 * Number(text)));
  if (/^\d{13}$/.test(text)) return instant(Number(text));

  const clock = CLOCK.exec(text);
  const period = readDay(text.replace(CLOCK, '').replace(WEEKDAY, ''), order);
  if (!period || !clock) return period;
  const time = sinceMidnight(clock);
  return time === undefined || period.precision < 10 ? undefined : instant(period.start + time);
}

/** Formats the period in ISO 8601, as precisely as the cell gave it. */
export const showDate = ({ start, precision }: Period): string =>
  new Date(start).toISOString().slice(0, precision).replace('.000Z', 'Z');

function readDay(text: string, order: DateOrder): Period | undefined {
  const either = EITHER_ORDER.exec(text);
  if (either) {
    const [, first, second, year] = either;
    return order === 'day-first' ? calendar(year, second, first) : calendar(year, first, second);
  }
  for (const pattern of DAYS) {
    const parts = pattern.exec(text)?.groups;
    if (parts) return calendar(parts.year, parts.month, parts.day);
  }
  return undefined;
}

function calendar(yearText: string, monthText?: string, dayText?: string): Period | undefined {
  const year = Number(yearText);
  if (year < 1000) return undefined;
  if (!monthText) return { start: Date.UTC(year), end: Date.UTC(year + 1), precision: 4 };
  const month = /\d/.test(monthText)
    ? Number(monthText) - 1
    : MONTHS.findIndex((name) => monthText.length >= 3 && name.startsWith(monthText));
  if (month < 0 || month > 11) return undefined;
  const nextMonth = Date.UTC(year, month + 1);
  if (!dayText) return { start: Date.UTC(year, month), end: nextMonth, precision: 7 };
  const day = Number(dayText);
  const start = Date.UTC(year, month, day);
  if (day < 1 || start >= nextMonth) return undefined;
  return { start, end: Date.UTC(year, month, day + 1), precision: 10 };
}

/** The time of day, measured from midnight in UTC. */
function sinceMidnight(clock: (string | undefined)[]): number | undefined {
  const [fraction = '', half, sign, east = '0', eastMinutes = '0', zone] = clock.slice(4);
  const [hour, minute, second] = clock.slice(1, 4).map((part) => Number(part ?? 0));
  if (hour > (half ? 12 : 23) || minute > 59 || second > 60 || Number(east) > 14) return undefined;
  const hours = half ? (hour % 12) + (half === 'p' ? 12 : 0) : hour;
  const offset = zone
    ? 60 * ZONES[zone]
    : (sign === '-' ? -1 : 1) * (60 * Number(east) + Number(eastMinutes));
  const milliseconds = Number(fraction.padEnd(3, '0').slice(0, 3));
  return (60 * hours + minute - offset) * MINUTE + 1000 * second + milliseconds;
}
