/** What a board says of its phase's reveals. */
export interface BoardReveals {
  count: number;
  every: string | null;
  asOf: { number: number; at: string } | null;
}

/** Whether a board has a column of each team's reveals. After a single reveal it would say nothing. */
export const countsReveals = (reveals?: BoardReveals): boolean =>
  reveals !== undefined && (reveals.every !== null || reveals.count > 1);

export const TEAM_REVEALS_NOTE =
  'Reveals counts those that gave the team or its members a new revealed score, except on an anonymous entry. Each is a chance to fit the test set.';

/** A time in ISO form, to the minute. */
export const minuteInUtc = (at: string): string => `${at.slice(0, 16).replace('T', ' ')} UTC`;

/** Says that a board is a past one, if it is. */
export const asOfNote = (reveals?: BoardReveals): string | undefined =>
  reveals?.asOf
    ? `As of reveal ${reveals.asOf.number} of ${reveals.count}, which took the entries received up to ${minuteInUtc(reveals.asOf.at)}.`
    : undefined;
